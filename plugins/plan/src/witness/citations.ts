// Evidence of the form `file:line`, and the quotation that may follow it.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathWithin, readText, realPath } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Planning } from '../options.ts';
import { isBookkeeping } from '../places.ts';
import type { Finding } from './evidence.ts';

const CITATION =
  /(?<![\p{L}\p{N}_@.\\/:[\]-])((?:[A-Za-z]:)?[\p{L}\p{N}_@.\\/[\]+$~-]+)(?::L?|#L| \(?lines? )(\d+)(?:[-–]L?(\d+))?(?::\d+)?(?::? +(?:`([^`\n]+)`|"([^"\n]+)"))?/gu;
const WHOLE_CITATION = /^([^\n:]+):(\d+)$/;
/** Anything else that is no file, such as `localhost:3000` or `12:30`, is no citation. */
const LOOKS_LIKE_FILE = /^(?!\/\/).*\.(?!(?:com|org|net|io|dev|app|local|internal)$)[a-z]\w{0,6}$/i;
const MAX_BYTES = 16 << 20;
const MAX_CITATIONS = 20;
/** A quotation may start or end this many lines away. */
const NEARBY = 2;
/** A whole file has some word of any claim, so only the start of a long range counts. */
const MAX_LINES = 60;
export const MAX_SHOWN_CHARS = 20_000;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

export function citationChecker({ project: { root }, workspace }: Planning): (evidence: string) => Finding[] {
  let files: string[] | undefined;

  const isFile = (path: string): boolean => {
    try {
      const found = statSync(resolve(root, path));
      return found.isFile() && found.size <= MAX_BYTES;
    } catch {
      return false;
    }
  };
  /** Agents often give only the end of a path. */
  const candidates = (path: string): string[] => {
    if (isFile(path)) return [path];
    if (!LOOKS_LIKE_FILE.test(path)) return [];
    files ??= workspace.files();
    return files.filter((file) => file.endsWith(`/${path}`) && isFile(file)).slice(0, MAX_CITATIONS);
  };

  const check = (file: string, line: number, end: number, quoted?: string): Finding => {
    if (isBookkeeping(pathWithin(root, realPath(resolve(root, file))) ?? ''))
      return { flaw: messages.citesPlan({ file }) };
    const lines = (readText(resolve(root, file)) ?? '').replace(/\r?\n$/, '').split('\n');
    const refutes = file;
    if (line < 1 || line > lines.length)
      return { flaw: messages.noSuchLine({ file, line, count: lines.length }), refutes };
    const last = Math.min(end, line + MAX_LINES);
    if (!/[\p{L}\p{N}]/u.test(lines.slice(line - 1, last).join('')))
      return { flaw: messages.blankLine({ file, line }), refutes };
    const upTo = (stop: number): string => lines.slice(Math.max(line - 1 - NEARBY, 0), stop + NEARBY).join('\n');
    const around = squeezed(upTo(end));
    const parts = quoted?.split(/…|\.\.\./) ?? [];
    const isThere = parts.every((part) => around.includes(squeezed(part)));
    return isThere
      ? { proof: 'line', shown: `${file}\n${upTo(last).slice(0, MAX_SHOWN_CHARS)}` }
      : { flaw: messages.misquoted({ file, line, text: quoted ?? '' }), refutes };
  };

  return (evidence) => {
    // A path with spaces can be told only when it is all that the evidence says.
    const whole = WHOLE_CITATION.exec(evidence.trim());
    const matches = whole && isFile(whole[1] ?? '') ? [whole] : [...evidence.matchAll(CITATION)];
    return matches.slice(0, MAX_CITATIONS).flatMap(([, given = '', line, end = line, ticked, quoted]): Finding[] => {
      const path = given.replaceAll('\\', '/').replace(/^\[(?!.*\])/, '');
      const findings = candidates(path).map((file) => check(file, Number(line), Number(end), ticked ?? quoted));
      const best = findings.find((finding) => 'proof' in finding) ?? findings[0];
      if (best) return [best];
      return LOOKS_LIKE_FILE.test(path) ? [{ flaw: messages.noSuchFile({ file: path }), refutes: path }] : [];
    });
  };
}
