export { analyse } from './analyse.ts';
export { type Program, programProblems } from './program.ts';
export type { Analysis, Effect, Ground, Invocation, Loss, Setting, Write } from './types.ts';
