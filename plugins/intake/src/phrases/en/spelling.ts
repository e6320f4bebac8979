import { wordSet } from '../phrasebook.ts';

/** The words that decide a path, and so are worth recognising when mistyped. */
const DECISIVE = wordSet(`
  what where which why how does should could would please explain describe summarize summarise compare review show tell list
  difference understand anything fix add remove delete update change rename create implement refactor replace write make
  upgrade downgrade install installer publish release deploy production rotate password passwords authentication
  authenticate authorization authorisation auth oauth login permission permissions security vulnerability vulnerabilities
  injection encrypt encryption sanitize credentials secret secrets token tokens session dependency dependencies package
  packages version pipeline workflow github windows certificate typo readme documentation`);

const SHORTHAND = new Map(
  Object.entries({
    please: 'pls plz plse pleas',
    you: 'u ya',
    what: 'wat wht wut',
    "what's": 'whats wats',
    where: 'wher whre wheres',
    how: 'hw hows',
    why: 'wy',
    can: 'cn cna',
    could: 'cud coud cld',
    does: 'dos dose',
    "don't": 'dont',
    "doesn't": 'doesnt dosent',
    "can't": 'cant',
    "isn't": 'isnt',
    "let's": 'lets',
    "i'm": 'im',
    the: 'teh hte',
    add: 'ad addd',
    fix: 'fixx fx fic',
    dependencies: 'deps dependancys dependecys',
    dependency: 'dep',
    password: 'passwd',
    vulnerability: 'vuln vulns',
    credentials: 'creds',
    permissions: 'perms',
    production: 'prod',
  }).flatMap(([word, forms]) => forms.split(' ').map((form) => [form, word] as const)),
);

/** Real words that are one slip from a decisive one. */
const INNOCENT = wordSet(
  'who tow slit packaged packager window installed installs relapse infection injecting compere compared revie',
);

/** Short words are too close to each other for more than two swapped letters to count. */
function isSlipOf(typed: string, word: string): boolean {
  const extra = typed.length - word.length;
  if (typed[0] !== word[0] || Math.abs(extra) > 1) return false;
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  if (extra === 0 && swapped && typed.slice(at + 2) === word.slice(at + 2)) return true;
  if (extra < 0) return word.length >= 6 && typed.slice(at) === word.slice(at + 1);
  // A changed or added last letter is an inflection.
  if (word.length < 7 || at >= word.length - 1) return false;
  return typed.slice(at + 1) === word.slice(at + 1 - extra);
}

function respelt(typed: string): string {
  if (DECISIVE.has(typed) || INNOCENT.has(typed)) return typed;
  const known = SHORTHAND.get(typed);
  if (known) return known;
  for (const word of DECISIVE) if (isSlipOf(typed, word)) return word;
  return typed;
}

export const respell = (sentence: string): string =>
  sentence.replace(/(?<![\w/.'¤-])[a-z]+(?![\w/'(-]|\.\w)/g, (typed, at: number) =>
    // "it lets anyone in" and "an ad banner" are spelt right.
    at > 12 && /^(?:lets|ad|dos|dose)$/.test(typed) ? typed : respelt(typed),
  );
