import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words.ts';

/** Longer runs are hashes or encoded data, which nobody types into a search. */
const LONGEST_WORD = 80;
const REMEMBERED_WORDS = 50_000;

const NOT_ASCII = /[^\0-\x7f]/;
const ASCII = { word: /\w+(?:'[a-z]+)?/g, part: /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g };

/** Compiling Unicode classes takes milliseconds, so plain English never pays for them. */
function compileUnicode() {
  const cjk = String.raw`(?=\p{L})[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]`;
  return {
    cjkRun: new RegExp(`((?:${cjk})+)`, 'u'),
    han: /\p{sc=Han}/u,
    word: /[\p{L}\p{M}\p{N}_]+(?:'[a-z]+)?/gu,
    part: /\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+\p{N}*|\p{N}+/gu,
  };
}
let unicode: ReturnType<typeof compileUnicode> | undefined;

const stem = (word: string): string => (/^[a-z]+$/.test(word) ? stemmer(word) : word);

function splitWord(written: string, part: RegExp): string[] {
  if (written.length > LONGEST_WORD || STOP_WORDS.has(written.toLowerCase())) return [];
  const parts = (written.replace(/'.*/, '').match(part) ?? []).map((each) => each.toLowerCase());
  const terms = parts.filter((each) => !STOP_WORDS.has(each) && !/^[a-z]$/.test(each));
  // The whole has no separators, so that parseHeader and parse_header are one term.
  if (parts.length > 1) terms.push(parts.join(''));
  return terms.map(stem);
}

const remembered = new Map<string, string[]>();

function addWords(terms: string[], text: string, patterns: typeof ASCII): void {
  for (const word of text.match(patterns.word) ?? []) {
    let known = remembered.get(word);
    if (!known) {
      if (remembered.size >= REMEMBERED_WORDS) remembered.clear();
      known = splitWord(word, NOT_ASCII.test(word) ? patterns.part : ASCII.part);
      remembered.set(word, known);
    }
    for (const term of known) terms.push(term);
  }
}

/** These scripts mark no word ends. Overlapping pairs find a word wherever it stands, with no dictionary. */
function addPairs(terms: string[], run: string, han: RegExp): void {
  const characters = [...run];
  characters.forEach((character, at) => {
    const isWord = characters.length === 1 || han.test(character);
    if (isWord && !STOP_WORDS.has(character)) terms.push(character);
    if (at + 1 < characters.length) terms.push(character + characters[at + 1]);
  });
}

/** The search terms of prose or code, in order and with repeats. A term has only letters, marks and digits. */
export function tokenize(text: string): string[] {
  const terms: string[] = [];
  if (!NOT_ASCII.test(text)) {
    addWords(terms, text, ASCII);
    return terms;
  }
  unicode ??= compileUnicode();
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('’', "'");
  for (const [at, piece] of plain.split(unicode.cjkRun).entries()) {
    if (at % 2) addPairs(terms, piece, unicode.han);
    else addWords(terms, piece, unicode);
  }
  return terms;
}
