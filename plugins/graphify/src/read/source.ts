// Turns one file's bytes into what the store keeps of it.
import { posix } from 'node:path';
import { causeOf, type GraphLanguage, type Json } from '@keelson/plugin-kit';
import { findMatches } from '@keelson/syntax';
import { type FileKind, fileKind } from '@keelson/workspace';
import { ownName } from '../graph.ts';
import { syntaxOf } from '../languages/index.ts';
import { markdown, markdownOutline } from '../languages/markdown.ts';
import { offersOf } from '../link/entries.ts';
import { SOURCE_KEYS, stemOf } from '../store/keys.ts';
import type { Row } from '../store/pack.ts';
import { type Keyed, postingsOf } from '../store/postings.ts';
import { outlineOf } from './extract.ts';
import { textIn } from './file.ts';
import type { Outline } from './outline.ts';
import { wordsOf } from './words.ts';

export type Skipped = 'binary' | 'huge' | 'minified' | 'unreadable';

/** A tuple, since every command loads one for each file. */
export type Brief = [
  /** Git's id of the content. */
  blob: string,
  kind: FileKind,
  /** '' for a file that no language reads. */
  language: string,
  textWords: number,
  symbolWords: number,
  nameWords: number,
  /** Why it was not read. It is still a node, so that imports of it are found. */
  skipped?: Skipped,
];

export interface Source {
  outline?: Outline;
  setting?: { language: string; value: Json };
  /** Why a setting could not be read, or the file not parsed. */
  problem?: { kind: 'setting' | 'syntax'; cause: string };
}

const MINIFIED = { bytes: 10_000, meanLine: 500 };

async function understand(path: string, text: string, languages: GraphLanguage[]): Promise<Source> {
  const source: Source = {};
  const failed = (kind: 'setting' | 'syntax', error: unknown): void => {
    source.problem = { kind, cause: causeOf(error).replace(/:?\n.*/s, '.') };
  };
  const owner = languages.find(({ isSetting }) => isSetting?.(path, text));
  try {
    if (owner) source.setting = { language: owner.name, value: (await owner.readSetting?.(path, text)) ?? null };
  } catch (error) {
    failed('setting', error);
  }
  const { language, syntax } = syntaxOf(languages, path, text) ?? {};
  if (language === markdown) return { ...source, outline: markdownOutline(text) };
  try {
    if (language && syntax) {
      const code = syntax.codeIn?.(text, path) ?? text;
      source.outline = outlineOf(code, await findMatches(syntax.grammar, code, syntax.query), language);
      if (language.folderIsSpace) source.outline.space = posix.dirname(path);
    }
  } catch (error) {
    failed('syntax', error);
  }
  return source;
}

function whySkipped(path: string, text: string, languages: GraphLanguage[]): Skipped | undefined {
  // Source may hold a NUL in a string. A video that is named `.ts` also fails to decode.
  if (text.includes('\0') && (!syntaxOf(languages, path) || text.includes('\uFFFD'))) return 'binary';
  const isDense = text.length > MINIFIED.bytes && text.length / text.split('\n').length > MINIFIED.meanLine;
  return isDense && !languages.some(({ isSetting }) => isSetting?.(path, text)) ? 'minified' : undefined;
}

export async function readSource(
  path: string,
  blob: string,
  content: Buffer | Skipped,
  languages: GraphLanguage[],
): Promise<Row<Brief>> {
  const whole = typeof content === 'string' ? '' : textIn(content);
  const skipped = typeof content === 'string' ? content : whySkipped(path, whole, languages);
  const source = skipped ? {} : await understand(path, whole, languages);
  const symbols = source.outline?.definitions.map(({ name }) => name) ?? [];
  const { keys, lengths } = wordsOf({
    text: skipped ? '' : whole,
    symbols: symbols.map(ownName).join(' '),
    folders: posix.dirname(path),
    name: `${stemOf(path)} ${posix.basename(path).replace(/^[^.]*|\.[^.]*$/g, '')}`,
  });
  const brief: Brief = [
    blob,
    fileKind(path),
    source.outline?.language ?? '',
    lengths.text,
    lengths.symbols,
    lengths.name,
  ];
  if (skipped) brief[6] = skipped;
  const marks = new Set([...symbols.map(SOURCE_KEYS.defines), ...(source.problem ? [SOURCE_KEYS.hasProblem] : [])]);
  const offers = Array.from(offersOf(path, source, languages), ([key, wide]): Keyed => [key, 0, wide]);
  const postings = postingsOf(
    keys.concat(
      Array.from(marks, (key): Keyed => [key]),
      offers,
    ),
  );
  return { path, brief, record: JSON.stringify(source), postings };
}
