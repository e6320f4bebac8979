// What past commits tell: which files were changed for words like these, and which change often.
import { bm25 } from '@keelson/search';
import type { Sources } from '../store/store.ts';
import { fade, type History } from '../update/history.ts';
import { Scores } from './scores.ts';
import { rarity } from './text-signals.ts';

const HALF_LIFE = 1_500;
const BODY_WEIGHT = 0.4;
const MAX_TERMS = 60;

/** The commits whose text holds a term. `indexOf` on one string is far quicker than looking at each. */
function finderOf(texts: string[]): (term: string) => number[] {
  const whole = texts.join('');
  let length = 0;
  const ends = texts.map((text) => {
    length += text.length;
    return length;
  });
  return (term) => {
    const commits: number[] = [];
    const word = ` ${term} `;
    for (let at = whole.indexOf(word), commit = 0; at >= 0; at = whole.indexOf(word, at + 1)) {
      while ((ends[commit] as number) <= at) commit++;
      commits.push(commit);
    }
    return commits;
  };
}

/** The history in terms of the present files. */
export function pastOf(sources: Sources, { paths, files, shares, activity, subjects, bodies }: History) {
  const numbers = paths.map((path) => sources.numbers.get(path) ?? -1);
  const scores = (): Scores => new Scores(sources.paths.length);
  const places = new Int32Array(sources.paths.length).fill(-1);
  let [changed, changes] = [0, 0];
  numbers.forEach((file, place) => {
    if (file < 0) return;
    places[file] = place;
    changed++;
    changes += activity.all[place] as number;
  });
  const activityOf = (kind: keyof typeof activity, file: number): number => activity[kind][places[file] as number] ?? 0;
  const give = (commit: number, to: (file: number) => void): void => {
    for (const place of files[commit] ?? []) if ((numbers[place] as number) >= 0) to(numbers[place] as number);
  };

  function fitting(terms: Map<string, number>) {
    const [inSubjects, inBodies] = [finderOf(subjects), finderOf(bodies)];
    const [messages, similar, closest, fits] = [scores(), scores(), scores(), new Scores(files.length)];
    let total = 0;
    for (const [term, weight] of [...terms].slice(0, MAX_TERMS)) {
      const [named, told] = [inSubjects(term), inBodies(term)];
      const worth = weight * rarity(named.length + told.length * BODY_WEIGHT, files.length);
      const counts = new Map<number, number>();
      const add = (commit: number, part: number): void => {
        fits.add(commit, worth * part);
        give(commit, (file) => counts.set(file, (counts.get(file) ?? 0) + part * (shares[commit] as number)));
      };
      for (const commit of named) add(commit, 1);
      for (const commit of told) add(commit, BODY_WEIGHT);
      total += worth;
      // All that was said of a file is one more text of its own.
      const score = bm25(counts.size, changed);
      counts.forEach((count, file) => {
        messages.add(file, weight * score(count, (activityOf('all', file) * changed) / changes));
      });
    }
    for (const commit of fits.files) {
      const [fit, part] = [fits.of(commit) / total, (shares[commit] as number) * fade(commit, HALF_LIFE)];
      give(commit, (file) => {
        similar.add(file, part * fit ** 3);
        closest.raise(file, part * fit);
      });
    }
    return { messages, similar, closest };
  }

  return { activityOf, fitting };
}
