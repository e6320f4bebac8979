export { launchersOf, unwrapped } from './launchers.ts';
export { readMakefile } from './makefile.ts';
export { anyOf } from './patterns.ts';
export { everyStep, roleOf, type StepRole, startsTests, testStepsIn } from './roles.ts';
export { DIALECTS, type Dialect } from './runners.ts';
export { delegationOf, OTHER_PACKAGES, PACKAGE_MANAGERS, typed } from './sources.ts';
export { isPlain, type Variables } from './spelling.ts';
export { type Delegation, readSteps, type Script, type ShellStep } from './steps.ts';
export { isRunner, lineOf, programName, type ToolKind, toolKind, watches } from './tools.ts';
