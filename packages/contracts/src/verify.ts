import type { Service } from '@keelson/kernel';

/** The quickest kinds first, which is the order that they run in. */
export const CHECK_KINDS = ['format', 'lint', 'types', 'build', 'test'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** One of the project's own checks. */
export interface ProjectCheck {
  /** A shell command, run at the top of the project. */
  command: string;
  kind: CheckKind;
  /** The project file that names it. */
  source: string;
  /** Why it cannot run on this machine. The closure then names it, and it lowers no verdict. */
  cannotRun?: string;
  /** A later check covers the same tests. This one only gives an early answer. */
  early?: boolean;
}

export interface ChecksApi {
  /** The commands that Verification would run for this project: configured, or else discovered. Runs nothing. */
  commands(): string[];
}
export const Checks: Service<ChecksApi> = { id: 'keelson.dev/checks/v1' };
