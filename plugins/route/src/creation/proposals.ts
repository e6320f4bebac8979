// Proposed agents, one file each, with how far each has come.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import { stateFolder, writableStateFolder } from '../history.ts';
import type { AgentSpec, Customization, Lifecycle } from '../packets.ts';

const VERSION = 1;

export interface Proposal extends Lifecycle {
  spec: AgentSpec;
  installProjection: { host: string; path: string }[];
  /** Present when the agent goes into the project. */
  customization?: Customization;
}

export function proposalsIn(root: string): Proposal[] {
  const folder = join(stateFolder(root), 'agents');
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  return files
    .sort()
    .flatMap((name) => readVersioned<{ proposal: Proposal }>(join(folder, name), VERSION)?.proposal ?? []);
}

export function withStep(proposal: Proposal, step: Lifecycle['state'], evidence: Message, now: number): Proposal {
  const taken = { step, at: new Date(now).toISOString(), evidence: textOf(evidence) };
  return { ...proposal, state: step, steps: [...proposal.steps, taken] };
}

export function save(root: string, proposal: Proposal): Proposal {
  const file = join(writableStateFolder(root), 'agents', `${proposal.name}.json`);
  writeAtomically(file, JSON.stringify({ v: VERSION, proposal }, null, 2));
  return proposal;
}

export const lifecycleOf = ({ name, state, steps }: Proposal): Lifecycle => ({ name, state, steps });
