// What may break when something changes, and which tests would show it.
import { posix } from 'node:path';
import { CONFIDENCES, type Confidence, type GraphNode, memoised, weaker } from '../graph.ts';
import { LINK_KEYS, SOURCE_KEYS, USE } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { nodesOf, type OwnGraph, walkable } from './own.ts';

export interface Dependant {
  file: string;
  /** 1 for a file that uses the target itself. */
  depth: number;
  /** Of the least sure edge on the way. */
  confidence: Confidence;
}

export interface User {
  file: string;
  confidence: Confidence;
  /** The `USE` bits of its edges. */
  uses: number;
}

export function usersOf({ links }: Store, file: string): User[] {
  const users: User[] = [];
  links.each(LINK_KEYS.uses(file), (number, surest, uses) => {
    users.push({ file: links.paths[number] as string, confidence: CONFIDENCES[surest] ?? 'AMBIGUOUS', uses });
  });
  return users.sort((a, b) => (a.file < b.file ? -1 : 1));
}

interface Step {
  file: string;
  confidence: Confidence;
  /** What to go on from, if anything. */
  onward?: string;
}

function spread(start: string[], stepsFrom: (id: string) => Step[], found: Map<string, Dependant>): void {
  // Sure edges go first, so that a file is never reported as a guess when there is a sure way to it.
  for (const floor of CONFIDENCES) {
    const queue = new Map(start.map((id) => [id, { depth: 0, confidence: 'EXTRACTED' as Confidence }]));
    for (const [id, way] of queue) {
      for (const { file, confidence, onward } of stepsFrom(id)) {
        if (weaker(confidence, floor) !== floor) continue;
        const reached = { depth: way.depth + 1, confidence: weaker(confidence, way.confidence) };
        if (!found.has(file)) found.set(file, { file, ...reached });
        // A guess upon a guess would soon reach everything.
        if (onward && !queue.has(onward) && confidence !== 'AMBIGUOUS') queue.set(onward, reached);
      }
    }
  }
}

/** A test that is named for a file is about it, whether or not it imports it. */
function stepsFromFile(store: Store, file: string): Step[] {
  return usersOf(store, file).flatMap(({ file: user, confidence, uses }) => {
    if (uses === USE.links) return [];
    return { file: user, onward: user, confidence: uses & USE.code ? confidence : 'INFERRED' };
  });
}

/** Nearest first. A file is followed by file, and a symbol by symbol. */
export function dependantsOf(store: Store, targets: GraphNode[], graph = walkable(store)): Dependant[] {
  const found = new Map<string, Dependant>();
  const files = targets.filter(({ kind }) => kind === 'file').map(({ id }) => id);
  spread(
    files,
    memoised((file: string) => stepsFromFile(store, file)),
    found,
  );

  const withMembers = targets
    .filter(({ kind }) => kind !== 'file')
    .flatMap(({ file, id }) => nodesOf(store, file).filter((node) => `${node.id}.`.startsWith(`${id}.`)));
  const stepsFromSymbol = (id: string): Step[] =>
    graph.entering(id).flatMap(({ source, relation, confidence }) => {
      const file = graph.fileOf(source);
      return relation === 'contains' ? [] : { file, confidence, onward: file === source ? undefined : source };
    });
  spread(
    withMembers.map(({ id }) => id),
    stepsFromSymbol,
    found,
  );

  for (const { file } of targets) found.delete(file);
  return [...found.values()].sort((a, b) => a.depth - b.depth || (a.file < b.file ? -1 : 1));
}

/** The symbols that use a target in its own file, which `dependantsOf` leaves out. */
export function usersBeside(graph: OwnGraph, targets: GraphNode[]): string[] {
  const users = targets.flatMap(({ id, file, kind }) =>
    (kind === 'file' ? [] : graph.entering(id)).flatMap(({ source, relation }) =>
      relation !== 'contains' && source !== id && source !== file && graph.fileOf(source) === file ? source : [],
    ),
  );
  return [...new Set(users)].sort();
}

export function isTest({ sources }: Store, file: string): boolean {
  const [, kind, language] = sources.brief(file) ?? [];
  return kind === 'test' && language !== '' && language !== 'markdown';
}

/** The targets that are tests, then the tests that are named for them, then the others that reach them. */
export function testsOf(store: Store, targets: GraphNode[], reached: Dependant[]): string[] {
  const files = targets.map(({ file }) => file);
  const tests = reached.map(({ file }) => file).filter((file) => isTest(store, file));
  const own = new Set(
    files.flatMap((file) => usersOf(store, file).flatMap((user) => (user.uses & USE.tests ? user.file : []))),
  );
  const first = [...files.filter((file) => isTest(store, file)), ...tests.filter((file) => own.has(file))];
  return [...new Set([...first, ...tests, ...testsBeside(store, files)])];
}

/** Where a folder's files are compiled together, as in Go, each of its tests runs all of them. */
function testsBeside(store: Store, files: string[]): string[] {
  const folders = files.flatMap((file) => {
    const { language = '', space } = store.sources.get(file)?.outline ?? {};
    return space && store.sources.holders(SOURCE_KEYS.inSpace(language, space)).includes(file)
      ? { language, space }
      : [];
  });
  if (folders.length === 0) return [];
  const isBeside = (file: string): boolean =>
    folders.some(({ language, space }) => posix.dirname(file) === space && store.sources.brief(file)?.[2] === language);
  return [...store.sources.numbers.keys()].filter((file) => isTest(store, file) && isBeside(file)).sort();
}
