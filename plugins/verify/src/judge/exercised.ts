// Whether any test refers to each changed source file. It is a reading of the code, and no measure of coverage.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Graph } from '@keelson/contracts/graphify';
import type { Evidence, Verification } from '@keelson/contracts/verify';
import type { Change, Context } from '@keelson/plugin-kit';
import { readText } from '@keelson/workspace';
import { isProgramText, isSource, isTest } from './file-roles.ts';

const MAX_TEST_FILES = 3_000;
const MAX_TEST_BYTES = 500_000;
const MAX_HOPS = 4;
/** A file with one of these names is known by its folder's. */
const ENTRY_POINTS = /^(?:index|mod|lib|main|__init__)$/;

export async function sourcesExercised(
  changes: Change[],
  evidence: Evidence[],
  context: Context,
): Promise<Verification['sources']> {
  const paths = changes.filter(({ path, status }) => status !== 'deleted' && isSource(path)).map(({ path }) => path);
  const ran = evidence.filter(({ passed, grade }) => passed && grade !== 'structural');
  if (paths.length === 0 || ran.length === 0) return paths.map((path) => ({ path, exercised: false }));

  const { root } = context.workspace;
  const small = (path: string): string =>
    (statSync(join(root, path), { throwIfNoEntry: false })?.size ?? Infinity) > MAX_TEST_BYTES
      ? ''
      : (readText(join(root, path)) ?? '');
  const tests = context.workspace.files().filter((path) => isTest(path) && isProgramText(path));
  const mentions = [...ran.map(({ command }) => command), ...tests.slice(0, MAX_TEST_FILES).map(small)].join('\n');
  const words = new Set(mentions.match(/[\p{L}\p{N}_-]+/gu));
  const goPackages = new Set(tests.filter((path) => path.endsWith('_test.go')).map((path) => posix.dirname(path)));
  const isNamed = (path: string): boolean => {
    const { name, dir } = posix.parse(path);
    if (path.endsWith('.go')) return goPackages.has(dir || '.');
    if (path.endsWith('.rs') && small(path).includes('#[test]')) return true;
    return words.has(name.split('.')[0] ?? name) || (ENTRY_POINTS.test(name) && words.has(posix.basename(dir)));
  };
  const reached = await reachedByTests(
    paths.filter((path) => !isNamed(path)),
    context,
  );
  return paths.map((path) => ({ path, exercised: isNamed(path) || reached.has(path) }));
}

/** Those of `paths` that a test uses through other files, where there is a graph to tell. */
async function reachedByTests(paths: string[], context: Context): Promise<Set<string>> {
  const graph = paths.length > 0 ? await context.service(Graph) : undefined;
  const users = new Map<string, string[]>();
  let frontier = paths;
  for (let hop = 0; graph && hop < MAX_HOPS && frontier.length > 0; hop++) {
    for (const [path, { consumers }] of (await graph.neighbours(frontier)) ?? []) users.set(path, consumers);
    frontier = [...new Set(frontier.flatMap((path) => users.get(path) ?? []))].filter((path) => !users.has(path));
  }
  const leadsToTest = (start: string): boolean => {
    const seen = new Set([start]);
    for (const path of seen) for (const user of users.get(path) ?? []) seen.add(user);
    return [...seen].some(isTest);
  };
  return new Set(paths.filter(leadsToTest));
}
