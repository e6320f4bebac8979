// What a language or a verb is given, and what it gives back.
import { delimiter } from 'node:path';
import type { SpoolResult } from '@keelson/contracts/spool';
import type { Text } from '@keelson/plugin-kit';
import type { Spooling } from '../options.ts';
import type { Owner } from '../owners.ts';
import { searchPath } from '../system/programs.ts';
import type { Claim } from '../watcher/claims.ts';
import type { Families } from '../watcher/families.ts';
import type { Browser } from './browser.ts';
import type { Gatekeeper } from './gatekeeper.ts';

export interface Spool {
  context: Spooling;
  token: string;
  /** Those that run now, by id. */
  jobs: Map<string, Job>;
  families: Families;
  browser: Browser;
  gatekeeper: Gatekeeper;
}

export type Ending = 'timeout' | 'interrupted' | 'closed' | 'too_much_output';

export interface Job extends Claim {
  text: string;
  owner?: Owner;
  /** The files that its streams go to. */
  out: string;
  err: string;
  print(text: Text): void;
  /** Aborted, with an `Ending`, when the job has to end. */
  signal: AbortSignal;
  end(why: Ending): void;
  /** Waiting for the gates does not count towards the time limit. */
  stopClock(): void;
  restartClock(): void;
}

export type Outcome = Partial<Pick<SpoolResult, 'exitCode' | 'witnesses'>> | undefined;

/** A job that cannot run. The text goes to its `.err`. */
export class JobError extends Error {
  readonly kind: 'refused' | 'no_toolchain' | 'bad_input';
  readonly text: Text;

  constructor(kind: JobError['kind'], text: Text) {
    super(kind);
    this.kind = kind;
    this.text = text;
  }
}

export const MARK = 'KEELSON_SPOOL';

export function environmentOf({ context: { env, project }, token }: Spool): NodeJS.ProcessEnv {
  const rest = Object.entries(env).filter(([name]) => name.toUpperCase() !== 'PATH');
  const PATH = searchPath(project.root, env).join(delimiter);
  return { ...Object.fromEntries(rest), PATH, PWD: project.root, [MARK]: token };
}
