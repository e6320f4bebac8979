// Whether a change has anything to do with an item. It is a generous reading: one word of its own in common is a tie.
import type { ChangedText } from '../record/changed-text.ts';
import { isSameFile, pathsIn } from '../said/sentences.ts';
import type { Item } from './items.ts';

const NAME =
  /`([\w.$-]+)(?:\(\))?`|([\w$]+)\(|\b([a-z]+(?:[A-Z]\w*)+|[A-Za-z]+(?:_\w+)+|(?:[A-Z][a-z]+){2,})\b|(?<!\w)--([\w-]+)/g;
const PLAIN = new Set(
  `the and for with that this from into when then also all any are its not new use should must can has have each every
   add fix make implement create update change remove delete support write handle allow ensure please get set let put
   function method file code command return instead there them they our out too only more src lib`.split(/\s+/),
);

const stem = (word: string): string =>
  word
    .toLowerCase()
    .replace(/(?<=...)(?:ing|ed|es|s|e)$/, '')
    .slice(0, 6);
const wordsOf = (text: string): string[] => text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
const termsOf = (text: string): string[] =>
  wordsOf(text)
    .filter((word) => (word.length > 2 || /\d\d/.test(word)) && !PLAIN.has(word.toLowerCase()))
    .map(stem);
const namesOf = (text: string): string[] =>
  [...text.matchAll(NAME)].flatMap((found) => found.slice(1).find(Boolean) ?? []);

/** `others` are the rest of its list. A word that they use too says little about which of them was done. */
export function isTied({ whole }: Item, others: Item[], files: ChangedText[]): boolean {
  const rest = others.map((other) => other.whole).join('\n');
  const [paths, names] = [pathsIn(whole), namesOf(whole)];
  const named = files.filter(({ path }) => paths.some((each) => isSameFile(path, each)));
  if (named.some(({ path }) => !pathsIn(rest).some((each) => isSameFile(path, each)))) return true;
  const defines = (line: string, name: string): boolean => line.split(/[^\w$]+/).includes(name);
  if (files.some(({ heads }) => heads.some((line) => names.some((name) => defines(line, name))))) return true;

  const prose = paths.reduce((text, path) => text.replace(path, ' '), whole);
  const terms = [...new Set(termsOf(prose))];
  // Words in another script cannot be looked for in code.
  const isReadable = terms.length > 0 && !/[^\p{Script=Latin}\P{L}]/u.test(whole);
  if (!isReadable && names.length === 0) return (paths.length > 0 ? named : files).length > 0;
  // An item that says in which file to work is looked for there, unless it names code too.
  const searched =
    names.length === 0 && paths.some((path) => /\b(?:in|to) \W?$/.test(whole.split(path)[0] ?? '')) ? named : files;
  const present = new Set(searched.flatMap(termsInChange));
  const [found, shared] = [terms.filter((term) => present.has(term)), new Set(termsOf(rest))];
  return found.some((term) => !shared.has(term)) || found.length > terms.length / 2;
}

const KEYWORDS =
  /\b(?:export|import|const|class|async|await|public|private|static|default|package|require|self)\b(?= |\.)/g;
const known = new WeakMap<ChangedText, string[]>();

function termsInChange(file: ChangedText): string[] {
  const { path, added, removed, heads } = file;
  const terms = known.get(file) ?? termsOf([path, ...added, ...removed, ...heads].join('\n').replace(KEYWORDS, ''));
  known.set(file, terms);
  return terms;
}

export const namesCode = ({ whole }: Item): boolean => pathsIn(whole).length + namesOf(whole).length > 0;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];

/** Whether these words speak of the item: by its number, or by half of its telling words. */
export function speaksOf(words: string, { number, text }: Item): boolean {
  const ranges = [...words.matchAll(/(?<![\w.$])(\d\d?)(?: ?(?:-|–|to|through) ?(\d\d?))?(?!\w|\.\d)/g)];
  const isCounted = ranges.some(
    ([, from, to = from]) => number !== undefined && Number(from) <= number && number <= Number(to),
  );
  if (isCounted || (number !== undefined && words.includes(ORDINALS[number - 1] ?? '\0'))) return true;
  const [said, terms] = [new Set(termsOf(words)), [...new Set(termsOf(text))]];
  const isNamed = [...namesOf(text), ...pathsIn(text)].some((name) => words.includes(name));
  return isNamed || (terms.length > 0 && terms.filter((term) => said.has(term)).length * 2 >= terms.length);
}
