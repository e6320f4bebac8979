// What the user has agreed to in a project. It is kept under KEELSON_HOME, where a cloned repository cannot bring it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from '@keelson/contracts/kernel';
import { asKept, readVersioned, sha256, sharedGitFolder, Workspace, writeAtomically } from '@keelson/workspace';
import { CONFIG_FILE, type Config } from './config.ts';
import { keelsonHome } from './homes.ts';

const VERSION = 1;
const MOST_TOLD = 5;

export interface Consent {
  off?: boolean;
  /** The text of the config that is in force. */
  config?: string;
  /** What that text was found to mean, so that a hook need not parse and validate it again. */
  parsed?: { text: string; config: Config };
  /** The text that the config took on during a command of the agent's. It is not obeyed. */
  disputed?: string;
  /** The state that Keelson makes here carries a stamp. Without this, state that has none is an earlier release's. */
  stamped?: true;
  /** Hashes of what the user has been told is waiting for `trust`. */
  told?: string[];
}

/** By the hash of a plugin's file. The manifest spares a hook from loading plugins that are not listening. */
export type Trust = Record<string, Manifest>;

const fileFor = (kind: string, folder: string): string =>
  join(keelsonHome(), kind, `${sha256(folder).slice(0, 24)}.json`);

export const readConsent = (root: string): Consent => readVersioned(fileFor('projects', root), VERSION) ?? {};

export function updateConsent(root: string, change: Consent): void {
  const consent = { ...readConsent(root), ...change, ...('config' in change && { stamped: true }), v: VERSION, root };
  writeAtomically(fileFor('projects', root), JSON.stringify(consent), 0o600);
}

export const forgetConsent = (root: string): void => rmSync(fileFor('projects', root), { force: true });

/** Worktrees of one repository share their trust. */
const trustFile = (root: string): string => fileFor('trust', sharedGitFolder(root) ?? root);

export const readTrust = (root: string): Trust =>
  readVersioned<{ plugins: Trust }>(trustFile(root), VERSION)?.plugins ?? {};

/** What the project may reach outside itself. */
export const readAgreed = (root: string): string[] =>
  readVersioned<{ agreed?: string[] }>(trustFile(root), VERSION)?.agreed ?? [];

export function addTrust(root: string, plugins: Trust, reach: string[] = []): void {
  const agreed = [...new Set([...readAgreed(root), ...reach.map(asKept)])];
  const trust = { v: VERSION, root, plugins: { ...readTrust(root), ...plugins }, agreed };
  writeAtomically(trustFile(root), JSON.stringify(trust), 0o600);
}

/** Those that the user has not heard yet. */
export function untold(root: string, notices: string[]): string[] {
  const told = notices.length > 0 ? (readConsent(root).told ?? []) : [];
  const news = [...new Set(notices)].filter((notice) => !told.includes(sha256(notice))).slice(0, MOST_TOLD);
  if (news.length > 0) tryToKeep(root, { told: [...told, ...news.map((notice) => sha256(notice))] });
  return news;
}

/**
 * Who can have made a change to the config that is seen now for the first time. `agent`: a command of the agent's has
 * just run. `git`: that command moved to other commits, which may have brought a teammate's change. `nobody`: it cannot
 * be told, so the change is obeyed and nothing is remembered.
 */
export type Suspect = 'user' | 'agent' | 'git' | 'nobody';

/** The gates refuse every change to the config that they can see coming. This catches the one made by a script. */
export function textInForce(root: string, { config, disputed }: Consent, written: string, suspect: Suspect): string {
  if (config === undefined || config === written) return written;
  const isCommitted = (): boolean => new Workspace(root).status([CONFIG_FILE]).dirty.length === 0;
  return written === disputed || suspect === 'agent' || (suspect === 'git' && !isCommitted()) ? config : written;
}

export function rememberConfig(
  root: string,
  earlier: Consent,
  now: Pick<Consent, 'config' | 'parsed' | 'disputed'>,
): void {
  const isSame = now.config === earlier.config && now.disputed === earlier.disputed && now.parsed === earlier.parsed;
  if (isSame && earlier.stamped) return;
  tryToKeep(root, now);
}

function tryToKeep(root: string, change: Consent): void {
  try {
    updateConsent(root, change);
  } catch {
    // A sandbox may forbid the home folder. The next hook runs outside it.
  }
}
