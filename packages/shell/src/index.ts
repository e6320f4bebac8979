export { analyse } from './analyse.ts';
export { searchOf, substitutionsOf } from './line-patterns.ts';
export { isDebris, isOutput } from './names.ts';
export type { Program } from './program.ts';
export { PROGRAM_FAULTS, programFaults, programProblems } from './program-problems.ts';
export type { Analysis, Copy, Effect, Ground, Invocation, Loss, Setting, Write } from './types.ts';
