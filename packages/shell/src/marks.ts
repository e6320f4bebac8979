// An expanded word is a plain string in which Unicode noncharacters mark what is not literal. The marks mean nothing
// to a shell, so they survive being joined, split, and parsed again by `sh -c` or `eval`.

/** Opens a gap: a value that cannot be known. `MANY` may stand for any number of paths. */
const ONE = '\uFDD0';
const MANY = '\uFDD1';
const CLOSE = '\uFDD2';
/** Unquoted `*`, `?` and `[`. */
export const STAR = '\uFDD3';
export const ANY = '\uFDD4';
export const SET = '\uFDD5';
/** A path segment that stands for any depth of folders, as `find` searches them. */
export const DEEP = '\uFDD6';

const SHIFT = 0xf600;
const LONGEST_SOURCE = 400;

export function gap(source: string, many = false): string {
  let hidden = '';
  for (const char of plain(source.slice(0, LONGEST_SOURCE))) {
    const code = char.charCodeAt(0);
    hidden += code < 128 ? String.fromCharCode(code + SHIFT) : char;
  }
  return (many ? MANY : ONE) + hidden + CLOSE;
}

export const firstMark = (text: string): number => text.search(/[\uFDD0-\uFDD6]/);
export const isLiteral = (text: string): boolean => firstMark(text) < 0;
export const hasGap = (text: string): boolean => text.includes(CLOSE);
export const startsWithGap = (text: string): boolean => text[0] === ONE || text[0] === MANY;
export const isOnlyGap = (text: string): boolean => startsWithGap(text) && text.indexOf(CLOSE) === text.length - 1;
export const isPlural = (text: string): boolean => /[\uFDD1\uFDD3-\uFDD6]/.test(text);
export const fillGaps = (text: string, filler: string): string =>
  hasGap(text) ? text.replace(/[\uFDD0\uFDD1][^\uFDD0-\uFDD2]*\uFDD2/g, filler) : text;

export const asGlob = (text: string): string =>
  text
    .replaceAll('*', STAR)
    .replaceAll('?', ANY)
    .replace(/\[(?=[^[\]]+\])/g, SET);

/** The text as a person would have written it. */
export function plain(text: string): string {
  if (isLiteral(text)) return text;
  return text.replace(/[\uFDD0-\uFDD6\uF600-\uF67F]/g, (char) => {
    const code = char.charCodeAt(0);
    return code < 0xfdd0 ? String.fromCharCode(code - SHIFT) : (['', '', '', '*', '?', '[', '**'][code - 0xfdd0] ?? '');
  });
}

/** What git prints of its own content. Written back to the tree, it discards work as `git checkout` does. */
export const printedByGit = (what: 'file' | 'diff' | 'archive', paths: string[] = []): string =>
  gap(`<git ${what}>${paths.join('\n')}`, true);

/** The paths that it was limited to. Undefined for any other text. */
export function gitsPaths(what: 'file' | 'diff' | 'archive', text = ''): string[] | undefined {
  const [start, said] = [`<git ${what}>`, isOnlyGap(text) ? plain(text) : ''];
  return said.startsWith(start) ? said.slice(start.length).split('\n').filter(Boolean) : undefined;
}
