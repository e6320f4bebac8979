import type { OrderKind, TestInQuestion } from '@keelson/contracts/intake';
import type { Text } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import type { Severity } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import type { Diff } from './diff/diff.ts';

export interface Report {
  file: string;
  /** In the file as it is now. For something that is gone, the line where it was. */
  line: number;
  /** High blocks the run, so it is for what the diff alone proves. A suspicion is medium. */
  severity: Severity;
  message: Text;
  /** What it is about within the file. An acceptance goes by this, so it must not depend on line numbers. */
  subject: string;
  /** The orders of the user's that would make it right. With `needsName`, one about tests at large does not. */
  orderable?: { kinds: OrderKind[]; about: TestInQuestion[]; needsName?: boolean };
}

export interface Rule {
  code: string;
  check(diff: Diff): Iterable<Report> | Promise<Iterable<Report>>;
}

/** Of a kind that comes in crowds, more than this many in one file are counted and not listed. */
export const LISTED_PER_FILE = 3;

const MAX_QUOTED = 80;

/** Source text, fit for a one-line message and free of secrets. */
export const quoted = (text: string): string => oneLine(redact(text.slice(0, MAX_QUOTED * 10)), MAX_QUOTED);
