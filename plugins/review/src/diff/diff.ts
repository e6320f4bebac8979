import type { Mention } from '@keelson/contracts/intake';
import type { Change } from '@keelson/plugin-kit';
import { type Parse, startParsing } from '@keelson/syntax';
import { languageOf } from '../languages/index.ts';
import { changedLines } from './changed-lines.ts';
import { type Differing, differingUnits } from './differing.ts';
import type { Unit } from './layout.ts';
import { Source, type Text } from './source.ts';

/** A change with its texts in place of its blob ids. */
export interface Edit extends Pick<Change, 'path' | 'from'> {
  before?: string;
  after?: string;
}

export interface ChangedFile extends Pick<Change, 'path' | 'status'> {
  before: Source;
  after: Source;
}

/** The project as it was before the change. Each call may start a process, so rules ask only about a suspect. */
export interface Surroundings {
  paths(): string[];
  /** The files that hold this exact text. Git's `pathspecs` spare it the reading of files that the caller would drop. */
  holding(text: string, pathspecs?: string[]): string[];
  read(path: string): string | undefined;
  /** The files of each recent commit whose edit to some source file the change undoes exactly. */
  reverted(): string[];
}

export interface Request {
  text: string;
  mentions: Mention[];
}

export interface Diff {
  /** A bare diff has none. */
  request?: Request;
  files: ChangedFile[];
  base: Surroundings;
}

export async function diffOf(edits: Edit[], base: Surroundings): Promise<Diff> {
  const hasCode = edits.some(({ path, from = path }) => languageOf(path) ?? languageOf(from));
  const parse = hasCode ? await startParsing() : undefined;
  return { files: edits.map((edit) => changedFile(edit, parse)), base };
}

function changedFile({ path, from, before, after }: Edit, parse: Parse | undefined): ChangedFile {
  const [oldText, newText] = [withPlainLineEnds(before), withPlainLineEnds(after)];
  const [oldLines, newLines] = [oldText.split('\n'), newText.split('\n')];
  const { removed, added } = changedLines(oldLines, newLines);
  const start = before === undefined ? newText : oldText;
  let differing: Differing | undefined;
  const side = (text: Text): Source => {
    const units = (): Unit[] => {
      differing ??= differingUnits(old, now);
      return differing.get(source) ?? [];
    };
    const source: Source = new Source(text, { start, differing: units }, parse);
    return source;
  };
  const old: Source = side({ path: from ?? path, text: oldText, lines: oldLines, changed: removed });
  const now: Source = side({ path, text: newText, lines: newLines, changed: added });
  const status = before === undefined ? 'added' : after === undefined ? 'deleted' : from ? 'renamed' : 'modified';
  return { path, status, before: old, after: now };
}

const withPlainLineEnds = (text = ''): string => text.replaceAll('\r\n', '\n');
