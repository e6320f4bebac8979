/** Every run passes these, in this order. */
export const STAGES = [
  'Critical',
  'Fetch',
  'Thinking',
  'Execution',
  'Review',
  'Meta-Review',
  'Verification',
  'Evolution',
] as const;
export type Stage = (typeof STAGES)[number];

export const isStage = (name: string): name is Stage => (STAGES as readonly string[]).includes(name);
export const stagesFrom = (stage: Stage): Stage[] => STAGES.slice(STAGES.indexOf(stage));

export const STAGE_ENDINGS = ['passed', 'skipped', 'degraded', 'blocked'] as const;
export type StageEnding = (typeof STAGE_ENDINGS)[number];
export type StageStatus = StageEnding | 'pending' | 'running';

/** Keelson saw it, a plugin computed it, the agent said it, or a person did. */
export const ORIGINS = ['observed', 'derived', 'asserted', 'human'] as const;
export type Origin = (typeof ORIGINS)[number];

/** `checked`: the checks pass, and no test shows the change. `unverified`: nothing could be run. `answered`: nothing changed. */
export const VERDICTS = ['verified', 'checked', 'partial', 'failed', 'blocked', 'unverified', 'answered'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The work is whole and the checks pass, whether or not a test shows the change. */
export const isDone = (verdict: string | null | undefined): verdict is 'verified' | 'checked' =>
  verdict === 'verified' || verdict === 'checked';

export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const MODES = ['observe', 'balanced', 'strict'] as const;
export type Mode = (typeof MODES)[number];

export const EXIT = { ok: 0, notVerified: 1, badInput: 2, waiting: 3 } as const;

/** The `host` of a run that was started from the command line, where no hook sees the work. */
export const TERMINAL = 'terminal';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/**
 * `session`: an agent's work in a host. `lane`: such a session that is a worker of `keelson run`. `order`: a
 * `keelson run`. `check`: a judgment of a change that is already made. `manual`: opened by any other command.
 */
export const RUN_KINDS = ['session', 'lane', 'order', 'check', 'manual'] as const;
export type RunKind = (typeof RUN_KINDS)[number];
