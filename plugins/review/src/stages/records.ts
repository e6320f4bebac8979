import type { ReviewedFinding } from '@keelson/contracts/review';
import { type Change, type RunView, recordsOf } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';

/** A high or critical finding as it last stood. A return drops findings, and Meta-Review asks what became of them. */
export type Raised = {
  code: string;
  file?: string;
  subject?: string;
  changesDigest: string;
};

export const raisedIn = (run: RunView): Raised[] => recordsOf<{ raised: Raised[] }>(run, 'review').raised ?? [];

export const identityOf = ({ code, file, subject }: Pick<ReviewedFinding, 'code' | 'file' | 'subject'>): string =>
  JSON.stringify([code, file, subject]);

export const digestOf = (changes: Change[]): string =>
  sha256(JSON.stringify(changes.map(({ path, from, before, after }) => [path, from, before, after])));
