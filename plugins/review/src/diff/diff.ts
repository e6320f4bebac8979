import type { Change } from '@keelson/plugin-kit';
import { type Grammar, grammarOf, type Parser, parserFor } from '@keelson/syntax';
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
  /** The files that hold this exact text. */
  holding(text: string): string[];
  read(path: string): string | undefined;
  /** The files of each recent commit whose edit to some source file the change undoes exactly. */
  reverted(): string[];
}

export interface Diff {
  files: ChangedFile[];
  base: Surroundings;
}

/** No syntax node may be kept after `use` ends. */
export async function withDiff<Result>(
  edits: Edit[],
  base: Surroundings,
  use: (diff: Diff) => Promise<Result>,
): Promise<Result> {
  const paths = edits.flatMap(({ path, from = path }) => [path, from]).filter(languageOf);
  const grammars = new Set(paths.flatMap((path) => grammarOf(path) ?? []));
  const parsers = new Map<Grammar, Parser>();
  for (const grammar of grammars) parsers.set(grammar, await parserFor(grammar));
  const files = edits.map((edit) => changedFile(edit, parsers));
  try {
    return await use({ files, base });
  } finally {
    for (const { before, after } of files) for (const source of [before, after]) source.dispose();
  }
}

function changedFile({ path, from, before, after }: Edit, parsers: Map<Grammar, Parser>): ChangedFile {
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
    const source: Source = new Source(text, { start, differing: units }, parsers);
    return source;
  };
  const old: Source = side({ path: from ?? path, text: oldText, lines: oldLines, changed: removed });
  const now: Source = side({ path, text: newText, lines: newLines, changed: added });
  const status = before === undefined ? 'added' : after === undefined ? 'deleted' : from ? 'renamed' : 'modified';
  return { path, status, before: old, after: now };
}

const withPlainLineEnds = (text = ''): string => text.replaceAll('\r\n', '\n');
