export { analyse } from './analyse.ts';
export type { Program } from './program.ts';
export { PROGRAM_FAULTS, programFaults, programProblems } from './program-problems.ts';
export type { Analysis, Effect, Ground, Invocation, Loss, Setting, Write } from './types.ts';
