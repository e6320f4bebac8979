// What a query asks for: its words, and the names and paths that it spells out.
import { tokenize } from '@keelson/search';

export interface Question {
  /** Each term with its weight. */
  terms: Map<string, number>;
  /** Neighbouring words as one term, as a name would join them: `default export` finds `defaultExport`. */
  pairs: Map<string, number>;
  /** Words that look like code, and those that do not but may still be a symbol's name. */
  names: Map<string, number>;
  words: Map<string, number>;
  /** Paths and dotted modules, split into parts. */
  paths: Map<string, number>;
}

/** A query may be a whole issue with its logs. */
const MAX_CHARACTERS = 20_000;
const MAX_TERMS = 300;
const MAX_NAMES = 100;
/** The first line of a longer text is its title. */
const TITLE_WEIGHT = 3;
const LONGEST_TITLE = 300;

/** A template's comments, lists of versions, and line numbers. */
const NOISE = /<!--[\s\S]*?-->|\bline \d+|(?<=\w):\d+|^\s*\S+\s*(==|\s)\s*v?\d+(\.\w+)+\s*$/gm;
const WORD = /[A-Za-z_$][\w$]*/g;
const CODE_LIKE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_/;
const PATH = /[\w@.-]+(?:[/\\.][\w@-]+)+/g;

/** Repeats add less and less, and the heaviest are kept. */
function weighed(title: string[], body: string[], most: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const each of [...title, ...body]) counts.set(each, (counts.get(each) ?? 0) + 1);
  const inTitle = new Set(title);
  const weightOf = (each: string, count: number): number =>
    (1 + Math.log(count)) / (inTitle.has(each) ? 1 : TITLE_WEIGHT);
  const weights = Array.from(counts, ([each, count]): [string, number] => [each, weightOf(each, count)]);
  return new Map(weights.sort((a, b) => b[1] - a[1]).slice(0, most));
}

function pairsIn(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .match(/[a-z]{2,}/g)
      ?.slice(0, MAX_TERMS) ?? [];
  const joined = words.slice(1).map((word, at) => `${words[at]}${word}`);
  return tokenize(joined.join(' '));
}

function namesIn(text: string): string[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const around = `${text.charAt(index - 1)}${text.slice(index + word.length, index + word.length + 2)}`;
    return CODE_LIKE.test(word) || /^[`.]|^.?[`(]|^.?\.\w/.test(around) ? word.toLowerCase() : [];
  });
}

export function questionOf(query: string): Question {
  const text = query.slice(0, MAX_CHARACTERS).trim();
  const end = Math.min(text.search(/\n|$/), LONGEST_TITLE);
  const [title, body] = [text.slice(0, end), text.slice(end).replace(NOISE, ' ')];
  const of = (find: (part: string) => string[], most: number) => weighed(find(title), find(body), most);
  return {
    terms: of(tokenize, MAX_TERMS),
    pairs: of(pairsIn, MAX_NAMES),
    names: of(namesIn, MAX_NAMES),
    words: weighed(title.toLowerCase().match(WORD) ?? [], [], MAX_NAMES),
    paths: of((part) => part.match(PATH)?.map((path) => path.replaceAll('\\', '/')) ?? [], MAX_NAMES),
  };
}
