// What Keelson last concluded from the two files. A hook reads only this, until one of them changes.
import { join } from 'node:path';
import type { Text } from '@keelson/plugin-kit';
import { readVersioned } from '@keelson/workspace';
import { enforces, type Planning } from './options.ts';
import { STATE_FOLDER, stampOf } from './places.ts';

export const LEDGER_VERSION = 1;

/** A mutable, or a heavy item, that is not witnessed. */
export interface Doubt {
  id: string;
  claim: string;
  line?: number;
  /** Why its evidence does not hold, when the file says that it is witnessed. */
  flaw?: Text;
  /** The agent took it out of the file while it was still unknown. */
  removed?: boolean;
}

export interface Ledger {
  v: number;
  mutables: { stamp: string; file: string; broken?: Text; doubts: Doubt[] };
  prd: {
    stamp: string;
    file: string;
    broken?: Text;
    /** The open items, and those of them that wait for nothing outside the plan. */
    open: string[];
    workable: string[];
    heavy: (Doubt & { started: boolean; files: string[] })[];
    problems: Text[];
  };
  /** By digest of an entry's id, claim and evidence. Proof is checked once, since later edits move the cited lines. */
  proven: Record<string, string>;
  /** The commands that Keelson ran as witnesses, and that passed. */
  commands: string[];
}

export const ledgerFile = (root: string): string => join(root, STATE_FOLDER, 'ledger.json');
export const readLedger = (root: string): Ledger | undefined => readVersioned(ledgerFile(root), LEDGER_VERSION);

/** The options are part of it, as they decide what the files come to. */
export const stampsOf = (context: Planning): { mutables: string; prd: string } => ({
  mutables: `${stampOf(context.project.root, 'mutables')} ${enforces(context, 'ownEvidence')}`,
  prd: `${stampOf(context.project.root, 'prd')} ${context.options.heavyLoad}`,
});
