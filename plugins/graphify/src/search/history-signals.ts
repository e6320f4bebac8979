// What past commits tell: which files were changed for words like these, which change often, and which together.
import { bm25 } from '@keelson/search';
import { memoised } from '../graph.ts';
import type { Sources } from '../store/store.ts';
import type { History } from '../update/history.ts';
import { rarity } from './text-signals.ts';

/** In commits: a project's own pace is a better clock than the calendar. */
const HALF_LIFE = { similar: 1_500, churn: 400, recent: 15 };
const BODY_WEIGHT = 0.4;
const MAX_TERMS = 60;

const fade = (age: number, halfLife: number): number => 2 ** (-age / halfLife);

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
export function pastOf(sources: Sources, history: History) {
  const numbers = history.paths.map((path) => sources.numbers.get(path) ?? -1);
  const isCode = memoised((file: number) => sources.briefs[file]?.[1] === 'code');
  const scores = (): Float64Array => new Float64Array(sources.paths.length);
  const [commitCounts, churn, recent] = [scores(), scores(), scores()];
  const shares = new Float64Array(history.files.length);
  const commits = history.files.map((places, age) => {
    const files: number[] = [];
    let code = 0;
    for (const place of places) {
      const file = numbers[place] as number;
      if (file >= 0 && files.push(file) && isCode(file)) code++;
    }
    const share = 1 / Math.sqrt(code || files.length || 1);
    shares[age] = share;
    const [slow, fast] = [share * fade(age, HALF_LIFE.churn), share * fade(age, HALF_LIFE.recent)];
    for (const file of files) {
      (commitCounts[file] as number) += share;
      (churn[file] as number) += slow;
      (recent[file] as number) += fast;
    }
    return files;
  });
  const [inSubjects, inBodies] = [finderOf(history.subjects), finderOf(history.bodies)];

  function fitting(terms: Map<string, number>) {
    const [messages, similar, closest] = [scores(), scores(), scores()];
    const fits = new Float64Array(commits.length);
    const changed = commitCounts.reduce((sum, count) => sum + Number(count > 0), 0);
    const meanCount = commitCounts.reduce((sum, count) => sum + count, 0) / changed;
    let total = 0;
    for (const [term, weight] of [...terms].slice(0, MAX_TERMS)) {
      const [subjects, bodies] = [inSubjects(term), inBodies(term)];
      const worth = weight * rarity(subjects.length + bodies.length * BODY_WEIGHT, commits.length);
      const counts = new Map<number, number>();
      const add = (commit: number, part: number): void => {
        (fits[commit] as number) += worth * part;
        for (const file of commits[commit] ?? [])
          counts.set(file, (counts.get(file) ?? 0) + part * (shares[commit] as number));
      };
      for (const commit of subjects) add(commit, 1);
      for (const commit of bodies) add(commit, BODY_WEIGHT);
      total += worth;
      // All that was said of a file is one more text of its own.
      const score = bm25(counts.size, changed);
      for (const [file, count] of counts)
        (messages[file] as number) += weight * score(count, (commitCounts[file] as number) / meanCount);
    }
    fits.forEach((fit, age) => {
      if (fit === 0) return;
      const part = (shares[age] as number) * fade(age, HALF_LIFE.similar);
      for (const file of commits[age] ?? []) {
        (similar[file] as number) += part * (fit / total) ** 3;
        closest[file] = Math.max(closest[file] as number, (part * fit) / total);
      }
    });
    return { messages, similar, closest };
  }

  /** For each file, how often the `seeds` changed with it, by their weights. */
  function coChanged(seeds: Map<number, number>): Float64Array {
    const together = scores();
    commits.forEach((files, commit) => {
      for (const seed of files) {
        const weight = seeds.get(seed);
        if (!weight) continue;
        const part = (weight * (shares[commit] as number) ** 2) / (1 + (commitCounts[seed] as number));
        for (const file of files) if (file !== seed) (together[file] as number) += part;
      }
    });
    return together;
  }

  return { churn, recent, fitting, coChanged };
}
