// Scars that wait for a person, and what was decided. They stay with the project's state, out of git.
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isBareDiff, WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { RunView } from '@keelson/plugin-kit';
import { slugOf } from '@keelson/plugin-kit/text';
import { TERMINAL } from '@keelson/protocol';
import { privateFolder, readVersioned, sha256, writeAtomically } from '@keelson/workspace';
import type { Lesson } from '../scar.ts';
import type { Scar } from './file.ts';

const VERSION = 1;
const MAX_TASK_CHARS = 200;

export interface Proposal {
  scar: Scar;
  status: 'proposed' | 'approved' | 'rejected';
  /** The run whose failure it comes from. */
  run?: string;
  /** For one from `scar propose`: the run that was open. */
  during?: string;
  /** The definition of the agent that overstepped, which gets the rule too. */
  agentFile?: string;
}

const folderIn = (root: string): string => join(root, '.keelson', 'state', 'scars');

export const proposalNamed = (root: string, id: string): Proposal | undefined =>
  readVersioned<{ proposal: Proposal }>(join(folderIn(root), `${id}.json`), VERSION)?.proposal;

export function proposalsIn(root: string): Proposal[] {
  const names = existsSync(folderIn(root)) ? readdirSync(folderIn(root)).sort() : [];
  return names.flatMap((name) => proposalNamed(root, name.replace(/\.json$/, '')) ?? []);
}

export function saveProposal(root: string, proposal: Proposal): void {
  privateFolder(root, 'state');
  writeAtomically(join(folderIn(root), `${proposal.scar.id}.json`), JSON.stringify({ v: VERSION, proposal }));
}

/** The same mistake in the same files has the same id on every machine. */
export function idOf(key: string, paths: string[]): string {
  const name = slugOf(posix.basename(paths[0] ?? key).split('.')[0] ?? '')
    .slice(0, 24)
    .replace(/-$/, '');
  return `${name || 'scar'}-${sha256(JSON.stringify([key, paths.toSorted()])).slice(0, 4)}`;
}

/** What a run's lesson would be as a scar. */
export function scarFrom(lesson: Lesson, run: RunView): Scar {
  const { failurePattern, preventionRule, test, nextRunReuseKey, type, impact, files = [] } = lesson;
  const { host, request } = run.state;
  const wasAsked = host !== TERMINAL || (run.packet(WorkOrderPacket) !== undefined && !isBareDiff(run));
  const task = wasAsked ? request.replace(/\s+/g, ' ').trim().slice(0, MAX_TASK_CHARS) : undefined;
  // A bare name would hold in every folder.
  const paths = files.map((path) => (path.includes('/') ? path : `/${path}`));
  return {
    id: idOf(nextRunReuseKey, paths),
    failurePattern,
    preventionRule,
    test,
    nextRunReuseKey,
    paths,
    task,
    type,
    impact,
  };
}
