// Gathers, for the files that may answer a question, the signals that they are ranked by.
import { LINK_KEYS } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import type { History } from '../update/history.ts';
import { pastOf } from './history-signals.ts';
import type { Question } from './question.ts';
import { definers, mentioned, textSignals } from './text-signals.ts';
import type { Signal } from './weights.ts';

export interface Candidate {
  file: string;
  number: number;
  signals: Record<Signal, number>;
}

const SEEDS = 12;
const CANDIDATES = 120;
const SIDE_FOLDER =
  /(^|\/)(examples?|samples?|demos?|bench(marks?|es)?|docs?|fixtures?|playground|vendor|third[_-]party|scripts)\//;
const ASKS_FOR = { test: ['test', 'spec', 'e2'], docs: ['doc', 'document', 'readm', 'changelog', 'guid'] };

/** The files with the highest scores above 0. Ties go by path, never by the order in which files were stored. */
function best({ sources }: Store, scores: Float64Array, count: number): number[] {
  const floor = Math.max(scores.toSorted().at(-count) ?? 0, Number.MIN_VALUE);
  const files: number[] = [];
  for (let file = 0; file < scores.length; file++) if ((scores[file] as number) >= floor) files.push(file);
  const byPath = (a: number, b: number): number =>
    (sources.paths[a] as string) < (sources.paths[b] as string) ? -1 : 1;
  return files.sort((a, b) => (scores[b] as number) - (scores[a] as number) || byPath(a, b)).slice(0, count);
}

function largest(scores: Float64Array): number {
  let most = 0;
  for (let file = 0; file < scores.length; file++) if ((scores[file] as number) > most) most = scores[file] as number;
  return most || 1;
}

/** Each array as a share of its largest value, added up. */
function blended(arrays: Float64Array[]): Float64Array {
  const sum = new Float64Array(arrays[0]?.length ?? 0);
  for (const scores of arrays) {
    const most = largest(scores);
    for (let file = 0; file < sum.length; file++) (sum[file] as number) += (scores[file] as number) / most;
  }
  return sum;
}

/** Passes each seed's weight along its edges. A seed with many neighbours gives each less. */
function spread({ sources, links }: Store, seeds: Map<number, number>) {
  const scores = (): Float64Array => new Float64Array(sources.paths.length);
  const [usedByHit, usesHit, testedByHit] = [scores(), scores(), scores()];
  for (const [seed, weight] of seeds) {
    const path = sources.paths[seed] as string;
    const give = (to: Float64Array, files: string[]): void => {
      const others = new Set(files.filter((file) => file !== path));
      for (const file of others) (to[sources.numbers.get(file) ?? seed] as number) += weight / Math.sqrt(others.size);
    };
    const edges = links.get(path)?.edges ?? [];
    give(
      usedByHit,
      edges.flatMap((edge) => (edge[4] === 'AMBIGUOUS' ? [] : edge[2])),
    );
    give(
      testedByHit,
      edges.flatMap((edge) => (edge[1] === 'tests' ? edge[2] : [])),
    );
    give(usesHit, links.holders(LINK_KEYS.uses(path)));
  }
  return { usedByHit, usesHit, testedByHit };
}

export function gather(
  store: Store,
  history: History,
  question: Question,
  atLeast = 0,
  within?: (path: string) => boolean,
) {
  const { sources } = store;
  const { signals: own, passages, rarities, total } = textSignals(sources, question);
  const [defines, named, path] = [
    definers(sources, question.names),
    definers(sources, question.words),
    mentioned(sources, question.paths),
  ];
  const direct = blended([own.text, own.text, own.passage, own.symbols, own.name, own.folders, defines, path]);
  const past = pastOf(sources, history);
  const said = past.fitting(question.terms);

  const isCode = (file: number): boolean => sources.briefs[file]?.[1] === 'code' && sources.briefs[file]?.[2] !== '';
  const ofCode = direct.map((score, file) => (isCode(file) ? score : 0));
  const seedsOf = (scores: Float64Array): [number, number][] => {
    const most = largest(scores);
    return best(store, scores, SEEDS).map((file) => [file, ((scores[file] as number) / most) ** 3]);
  };
  const seeds = new Map([...seedsOf(ofCode), ...seedsOf(direct)]);
  const near = { ...spread(store, seeds), coChange: past.coChanged(seeds) };

  const hinted = blended([said.messages, said.similar, near.usedByHit, near.testedByHit]);
  const promise = direct.map((score, file) => (score + (hinted[file] as number)) * (isCode(file) ? 2 : 1));
  for (const [path, file] of within ? sources.numbers : []) if (!within?.(path)) promise[file] = 0;
  const files = best(store, promise, Math.max(CANDIDATES, atLeast));

  // A signal counts as a share of the best that any code has of it: a changelog holds every word.
  const relative = Object.entries({ ...own, ...said, ...near }).map(([name, scores]) => {
    const most = files.reduce((top, file) => Math.max(top, (scores[file] as number) / (isCode(file) ? 1 : 1.5)), 0);
    return { name, scores, most: most || 1 };
  });
  const asksFor = (kind: keyof typeof ASKS_FOR): boolean =>
    ASKS_FOR[kind].some((term) => (question.terms.get(term) ?? 0) >= 1);
  const [wantsTests, wantsDocs] = [asksFor('test'), asksFor('docs')];
  const candidates = files.map((number): Candidate => {
    const file = sources.paths[number] as string;
    const [, kind, language, words = 0] = sources.briefs[number] ?? [];
    const at = (scores: Float64Array): number => scores[number] as number;
    const signals = {
      ...Object.fromEntries(relative.map(({ name, scores, most }) => [name, at(scores) / most])),
      textShare: at(own.text) / (total || 1),
      passageShare: at(own.passage) / (total || 1),
      nameShare: Math.min(1, at(own.nameShare)),
      closest: at(said.closest),
      usedByHit: Math.log1p(at(near.usedByHit)),
      usesHit: Math.log1p(at(near.usesHit)),
      testedByHit: Math.log1p(at(near.testedByHit)),
      defines: Math.log1p(at(defines)),
      named: Math.log1p(at(named)),
      path: Math.min(1, at(path)),
      churn: Math.log(at(past.churn) + 0.3) / 3,
      recent: Math.log1p(at(past.recent)),
      size: Math.log1p(words) / 5,
      test: kind === 'test' ? (wantsTests ? 0.5 : 1) : 0,
      docs: kind === 'docs' ? (wantsDocs ? 0.5 : 1) : 0,
      data: Number(kind === 'generated' || (kind === 'code' && !language)),
      aside: Number(kind === 'code' && SIDE_FOLDER.test(file)),
    };
    return { file, number, signals: signals as Candidate['signals'] };
  });
  return { candidates, passages, rarities };
}
