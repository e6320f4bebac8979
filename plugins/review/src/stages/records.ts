import type { AdversarialVote, ReviewedFinding } from '@keelson/contracts/review';
import { type Change, type RunView, recordsOf } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';

/** A high or critical finding as it last stood. A return drops findings, and Meta-Review asks what became of them. */
export type Raised = {
  code: string;
  file?: string;
  subject?: string;
  changesDigest: string;
};

/** What the skeptics answered to one set of findings in one set of changes. */
export type Votes = { question: string; command: string; byFinding: AdversarialVote[][] };

/** `asked`: the run is a `keelson cross-check`. */
type Records = { raised: Raised[]; votes: Votes; asked: boolean };

export const recordsIn = (run: RunView): Partial<Records> => recordsOf<Records>(run, 'review');
export const raisedIn = (run: RunView): Raised[] => recordsIn(run).raised ?? [];

export const identityOf = ({ code, file, subject }: Pick<ReviewedFinding, 'code' | 'file' | 'subject'>): string =>
  JSON.stringify([code, file, subject]);

export const digestOf = (changes: Change[]): string =>
  sha256(JSON.stringify(changes.map(({ path, from, before, after }) => [path, from, before, after])));
