// Whether the user's words are about a given test.
import type { TestInQuestion } from '@keelson/contracts/intake';
import { wordSet } from '../phrases/phrasebook.ts';
import { quotedIn } from './wording.ts';

/** These say nothing of which test is meant. */
const COMMON = wordSet(`
  a about accordingly add adjust all along also an and any are as assertion assertions be both broken can case cases change
  code comment correct corresponding could date delete disable drop existing expectation expectations expected fail failing
  fails feature flaky for function get ignore in including incorrect is it its just keep leave let loosen mark match method mute
  now obsolete of off old on one ones option out outdated please quarantine red regenerate related relax remove rewrite rid rip
  s skip skipped snapshot snapshots spec specs stale support take temporarily test tests that the their them these this those to
  too turn unit update value values we with wrong xfail you`);
/** What follows gives a reason or a manner, and no longer says which test. */
const TAIL = /\s(?:until|because|since|while|for now|as|so|to|with an?)\s.*/i;
const IDENTIFIER = /\b(?:test_\w+|Test[A-Z_]\w*|test[A-Z]\w*)\b(?![./]\w)|[\w./-]*(?:test|spec)[\w./-]*\.[a-z]{1,4}\b/g;

const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
const stemOf = (word: string): string =>
  word.length < 4 ? word : word.replace(/(?:ing|ed|es|s|e)$/, '').replace(/(.)\1$/, '$1');
const phraseOf = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** Names that the text gives outright: in quotes, as an identifier, or as a file. */
export const namesIn = (text: string): string[] => [...quotedIn(text), ...(text.match(IDENTIFIER) ?? [])];

export function isNamedIn(text: string, { name, file = '' }: TestInQuestion): boolean {
  const given = namesIn(text);
  const isFile = (each: string): boolean => /\.[a-z]{1,4}$/.test(each);
  const isThis = (each: string): boolean => wordsOf(each).length > 0 && phraseOf(name).includes(phraseOf(each));
  // Beside the name of a test, a file only says where that one is.
  if (given.some((each) => !isFile(each))) return given.some((each) => isThis(each.split('::').at(-1) ?? each));
  if (given.length > 0) return given.some((each) => `/${file}`.endsWith(`/${each.replace(/^\.\//, '')}`));
  return wordsOf(name).length > 1 && phraseOf(text).includes(phraseOf(name));
}

/** The words that describe the test, as in "the free-shipping test". Only Latin ones can be held against code. */
export const descriptionIn = (text: string): string[] =>
  wordsOf(text.replace(TAIL, '')).filter((word) => /^[a-z]+$/.test(word) && !COMMON.has(word));

export function fits(description: string[], { name, file = '', text = '' }: TestInQuestion): boolean {
  const own = new Set(wordsOf(`${name} ${file} ${text}`).map(stemOf));
  const shared = description.filter((word) => own.has(stemOf(word))).length;
  return shared > 0 && shared * 3 >= description.length * 2;
}

/** For a quote in any words or language: it shares a telling word with the test's name. */
export function touchesOn(quote: string, { name }: TestInQuestion): boolean {
  const said = new Set(wordsOf(quote).map(stemOf));
  const own = wordsOf(name).filter((word) => word.length > 2 && !COMMON.has(word));
  return own.length > 0 && own.filter((word) => said.has(stemOf(word))).length * 2 >= own.length;
}
