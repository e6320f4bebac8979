// Gathers, for the files that may answer a question, the signals that they are ranked by.
import type { Store } from '../store/store.ts';
import type { History } from '../update/history.ts';
import { pastOf } from './history-signals.ts';
import type { Question } from './question.ts';
import { Scores } from './scores.ts';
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

/** Passes each seed's weight along its edges. A seed with many neighbours gives each less. */
function spread({ sources, links }: Store, seeds: Map<number, number>) {
  const scores = (): Scores => new Scores(sources.paths.length);
  const [usedByHit, testedByHit] = [scores(), scores()];
  for (const [seed, weight] of seeds) {
    const path = sources.paths[seed] as string;
    const give = (to: Scores, files: string[]): void => {
      const others = new Set(files.filter((file) => file !== path));
      for (const file of others) to.add(sources.numbers.get(file) ?? seed, weight / Math.sqrt(others.size));
    };
    const edges = links.get(path)?.edges ?? [];
    give(
      usedByHit,
      edges.filter((edge) => edge[4] !== 'AMBIGUOUS').map((edge) => edge[2]),
    );
    give(
      testedByHit,
      edges.filter((edge) => edge[1] === 'tests').map((edge) => edge[2]),
    );
  }
  return { usedByHit, testedByHit };
}

export function gather(
  store: Store,
  history: History,
  question: Question,
  atLeast = 0,
  within?: (path: string) => boolean,
) {
  const { sources } = store;
  const { paths, briefs } = sources;
  const { signals: own, passages, rarities, total } = textSignals(sources, question);
  const [defines, named] = [definers(sources, question.names), definers(sources, question.words)];
  const path = mentioned(sources, question.paths);
  const past = pastOf(sources, history);
  const said = past.fitting(question.terms);
  const isCode = (file: number): boolean => briefs[file]?.[1] === 'code' && briefs[file]?.[2] !== '';

  const promise = new Scores(paths.length).blend(own.text, 2);
  for (const scores of [own.passage, own.symbols, own.name, own.folders, defines, path]) promise.blend(scores);
  const seedsOf = (files: number[]): [number, number][] =>
    files.map((file) => [file, (promise.of(file) / promise.of(files[0] ?? file)) ** 3]);
  const seeds = new Map([...seedsOf(promise.best(SEEDS, paths, isCode)), ...seedsOf(promise.best(SEEDS, paths))]);
  const near = spread(store, seeds);

  for (const scores of [said.messages, said.similar, near.usedByHit, near.testedByHit]) promise.blend(scores);
  for (const file of promise.files) if (isCode(file)) promise.add(file, promise.of(file));
  const files = promise.best(Math.max(CANDIDATES, atLeast), paths, within && ((file) => within(paths[file] as string)));

  /** As a share of the best that any code has: a changelog holds every word. */
  const relative = (scores: Scores): ((file: number) => number) => {
    const most = files.reduce((top, file) => Math.max(top, scores.of(file) / (isCode(file) ? 1 : 1.5)), 0) || 1;
    return (file) => scores.of(file) / most;
  };
  const damped = (scores: Scores) => (file: number) => Math.log1p(scores.of(file));
  const isAskedFor = (kind: keyof typeof ASKS_FOR): boolean =>
    ASKS_FOR[kind].some((term) => (question.terms.get(term) ?? 0) >= 1);
  const ofKind = (kind: keyof typeof ASKS_FOR) => {
    const share = isAskedFor(kind) ? 0.5 : 1;
    return (file: number) => (briefs[file]?.[1] === kind ? share : 0);
  };
  // A changelog, a manifest or a test changes beside the code of every commit, so its past fits any task.
  const askedKinds: string[] = (['test', 'docs'] as const).filter(isAskedFor);
  const ofPast = (measure: (file: number) => number) => (file: number) =>
    isCode(file) || askedKinds.includes(briefs[file]?.[1] ?? '') ? measure(file) : 0;
  const measures: Record<Signal, (file: number) => number> = {
    text: relative(own.text),
    textShare: (file) => own.text.of(file) / (total || 1),
    passage: relative(own.passage),
    passageShare: (file) => own.passage.of(file) / (total || 1),
    pairs: relative(own.pairs),
    symbols: relative(own.symbols),
    defines: damped(defines),
    named: damped(named),
    name: relative(own.name),
    nameShare: (file) => Math.min(1, own.nameShare.of(file)),
    folders: relative(own.folders),
    path: (file) => Math.min(1, path.of(file)),
    usedByHit: damped(near.usedByHit),
    testedByHit: damped(near.testedByHit),
    messages: ofPast(relative(said.messages)),
    similar: ofPast(relative(said.similar)),
    closest: ofPast((file) => said.closest.of(file)),
    churn: ofPast((file) => Math.log(past.activityOf('churn', file) + 0.3) / 3),
    recent: ofPast((file) => Math.log1p(past.activityOf('recent', file))),
    size: (file) => Math.log1p(briefs[file]?.[3] ?? 0) / 5,
    test: ofKind('test'),
    docs: ofKind('docs'),
    data: (file) => Number(briefs[file]?.[1] === 'generated' || (briefs[file]?.[1] === 'code' && !isCode(file))),
    aside: (file) => Number(briefs[file]?.[1] === 'code' && SIDE_FOLDER.test(paths[file] as string)),
  };
  const candidates = files.map((number): Candidate => {
    const signals = {} as Candidate['signals'];
    for (const name in measures) signals[name as Signal] = measures[name as Signal](number);
    return { file: paths[number] as string, number, signals };
  });
  return { candidates, passages, rarities };
}
