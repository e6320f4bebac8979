/** `judge` answers for a shell command as the gates' `inspect` does. */
export const PLAN_COMMANDS = { judge: 'mutable check', pause: 'prd pause' } as const;
