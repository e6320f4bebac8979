import { type RunView, recordsOf } from './kernel.ts';

/** The agent has been told of the PRD's open items. */
export const heardOfOpenWork = (run: RunView): boolean => !!recordsOf<{ briefed: boolean }>(run, 'plan').briefed;

/** `judge` answers for a shell command as the gates' `inspect` does. */
export const PLAN_COMMANDS = { judge: 'mutable check', pause: 'prd pause' } as const;
