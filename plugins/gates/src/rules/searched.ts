// A rename needs no read of a whole file when a search has shown each line that it changes.
import { dirname, join, resolve } from 'node:path';
import { analyse, type Invocation, searchOf, substitutionsOf } from '@keelson/shell';
import { entryAt, pathWithin, readText } from '@keelson/workspace';
import type { Gates } from '../options.ts';

const LATEST_CALLS = 20;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_LINE_CHARS = 2_000;
const SEARCHES = /\b([efg]?grep|rg|ag|ack)\b/;
const EDITORS = /^(g?sed|perl|sd)$/;

/** The searches among the run's latest calls, before the one that is being made. */
function searchesIn({ run, project: { root, userHome: home } }: Gates) {
  const calls = run
    .entries()
    .flatMap((entry) => (entry.type === 'action' && entry.action === 'tool.before' ? entry : []))
    .slice(-LATEST_CALLS, -1);
  return calls.flatMap(({ text = '', at }) =>
    (SEARCHES.test(text) ? analyse(text, { cwd: root, root, home, temp: [] }).invocations : []).flatMap(
      (invocation) => {
        const search = searchOf(invocation);
        // A glob stands for its folder.
        const places = search?.paths.map((path) =>
          resolve(invocation.cwd ?? root, path.includes('*') ? dirname(path.replace(/\*.*/, '_')) : path),
        );
        return search && places ? { lines: search.lines, places, time: Date.parse(at) } : [];
      },
    ),
  );
}

/** Those of `paths` in which the command only replaces text, on lines that the agent has seen as they now are. */
export function seenInSearches(paths: string[], invocations: Invocation[], context: Gates): string[] {
  const edits = invocations.filter(
    ({ program, args }) =>
      EDITORS.test(program) && (program === 'sd' || args.some((arg) => /^-(\w*i|-in-place)/.test(arg))),
  );
  const patterns = edits.flatMap((invocation) => substitutionsOf(invocation) ?? [undefined]);
  if (paths.length === 0 || patterns.length === 0 || patterns.includes(undefined)) return [];
  const searches = searchesIn(context);
  return paths.filter((path) => {
    const file = join(context.project.root, path);
    const { size = Number.POSITIVE_INFINITY, mtimeMs = 0 } = entryAt(file) ?? {};
    const covering = searches.filter(
      ({ places, time }) => mtimeMs <= time + 1 && places.some((place) => pathWithin(place, file) !== undefined),
    );
    if (covering.length === 0 || size > MAX_FILE_BYTES) return false;
    return (readText(file) ?? '')
      .split(/\r?\n/)
      .map((line) => line.slice(0, MAX_LINE_CHARS))
      .filter((line) => patterns.some((pattern) => pattern?.test(line)))
      .every((line) => covering.some(({ lines }) => lines.test(line)));
  });
}
