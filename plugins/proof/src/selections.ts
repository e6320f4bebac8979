// Which tests to try on a change, the nearest first.
import { posix } from 'node:path';
import type { Claim, Selection } from '@keelson/contracts/proof';
import { familyOf, isTestProgram, stemOf, testsMentioning } from '@keelson/workspace';
import type { Subject } from './code/subjects.ts';

const MAX_NAMES = 30;
const MAX_NEAR_FILES = 6;
const MAX_FILES = 200;
/** A run in the copy is slower than the checks were, since caches are cold there. */
const COLD = 1.3;

export const testFilesFor = ({ workspace }: Claim, subjects: Subject[]): string[] => {
  const families = new Set(subjects.map(({ path }) => familyOf(path)));
  return workspace.files().filter((path) => isTestProgram(path) && families.has(familyOf(path)));
};

/** Each is asked for only if those before it left something open. `wanting` gives the files that are not yet covered. */
export function* selectionsFor(claim: Claim, wanting: () => Subject[], msLeft: () => number): Generator<Selection> {
  const own = claim.tests.filter(({ change }) => change !== 'none');
  const ownFiles = [...new Set(own.map(({ path }) => path))];
  const names = own.flatMap(({ name }) => name ?? []);
  const isByName = names.length > 0 && names.length === own.length && names.length <= MAX_NAMES;
  if (isByName) yield { files: ownFiles, names };

  const all = testFilesFor(claim, wanting());
  const touched = claim.changes.filter(({ path, after }) => after && isTestProgram(path)).map(({ path }) => path);
  const near = [
    ...new Set([...ownFiles, ...touched, ...byNearness(claim, all, wanting()).near.slice(0, MAX_NEAR_FILES)]),
  ];
  if (near.length > 0 && near.length < all.length) yield { files: near };

  const share = msLeft() / ((claim.testsMs ?? 0) * COLD);
  if (share >= 1) return void (yield {});
  const ranked = byNearness(claim, all, wanting());
  const rest = [...ranked.near, ...ranked.far].filter((path) => near.length >= all.length || !near.includes(path));
  const files = rest.slice(0, Math.min(Math.max(Math.floor((all.length * share) / 2), 1), MAX_FILES));
  if (files.length > 0) yield { files };
}

function byNearness({ workspace }: Claim, tests: string[], subjects: Subject[]): { near: string[]; far: string[] } {
  const functions = subjects.flatMap(({ units }) => units.flatMap(({ fn }) => fn?.name || []));
  const stems = subjects.map(({ path }) => stemOf(path));
  const callers = new Set(testsMentioning(workspace, functions));
  const importers = new Set(
    testsMentioning(
      workspace,
      subjects.map(({ path }) => posix.parse(path).name),
    ),
  );
  const folders = new Set(subjects.map(({ path }) => posix.dirname(path)));
  const score = (test: string): number =>
    (stems.includes(stemOf(test)) ? 8 : 0) +
    (callers.has(test) ? 2 : 0) +
    (importers.has(test) ? 2 : 0) +
    (folders.has(posix.dirname(test)) ? 1 : 0);
  const ranked = tests.map((path) => ({ path, score: score(path) })).sort((a, b) => b.score - a.score);
  const having = (isNear: boolean): string[] =>
    ranked.filter((test) => test.score > 0 === isNear).map(({ path }) => path);
  return { near: having(true), far: having(false) };
}
