import { hasGap, plain } from './marks.ts';
import type { Places } from './paths.ts';
import type { Analysis, Effect, Setting } from './types.ts';
import type { Node } from './walk.ts';

/** What one analysis has learnt so far. */
export interface Trace {
  setting: Setting;
  places: Places;
  found: Analysis;
  /** Keys of the reads, writes and losses already in `found`. */
  seen: Set<string>;
  /** Paths that the command itself brings into being, with their text where it is visible. */
  made: Map<string, { folder: boolean; text?: string | undefined }>;
  /** New path -> the path that was moved there. */
  moved: Map<string, string>;
  /** Other things that the command made or saved, such as `branch x`. */
  facts: Set<string>;
  /** The program that was seen last. */
  program: string;
  /** What each shell will run as it exits. */
  traps: [text: string, scope: Scope][];
  /** The names by which the last listing of processes picked them. */
  picked?: string[];
  /** In a script on the disk, which has run before and whose branches cannot all be told: only a sure loss counts. */
  probing: boolean;
  /** Work left, in rough steps, and questions left for the disk. */
  fuel: number;
  lookups: number;
  depth: number;
  /** Some of the text was not analysed, for a limit was reached. */
  cutShort: boolean;
}

/** The state of one shell. */
export interface Scope {
  trace: Trace;
  cwd: string;
  /** Where the shell still is if an unchecked `cd` failed. */
  formerCwd?: string | undefined;
  /** After `set -e`. */
  exitsOnError?: boolean;
  folderStack: string[];
  /** A plain variable is a list of one; `@` holds the positional parameters. */
  variables: Map<string, string[]>;
  exported: Record<string, string>;
  functions: Map<string, Node>;
  /** The folder or a variable depends on a branch, so the paths worked out from here on may be wrong. */
  guessed: boolean;
  /** On another machine or in a container: its paths are not ours. */
  remote: boolean;
}

/** One command about to run. Words may hold marks. */
export interface Call {
  program: string;
  args: string[];
  input: Output;
  scope: Scope;
}

/** What a command prints, where that can be told. */
export type Output = string | undefined;

const RANK: Effect[] = ['read', 'write', 'unknown'];
const DEEPEST = 64;

export const emptyAnalysis = (): Analysis => ({
  effect: 'read',
  reads: [],
  writes: [],
  losses: [],
  copies: [],
  invocations: [],
  inlineCode: [],
  unlisted: false,
  syncs: false,
});

const isTestEnvironment = ({ exported }: Scope): boolean =>
  Object.entries(exported).some(([name, value]) => /_ENV(IRONMENT)?$/.test(name) && /^test(ing)?$/.test(value));

export function raise(scope: Scope, effect: Exclude<Effect, 'destructive'>): void {
  const { found } = scope.trace;
  if (RANK.indexOf(effect) > RANK.indexOf(found.effect)) found.effect = effect;
  if (effect === 'unknown') found.unlisted = true;
}

export function isNew(trace: Trace, key: string): boolean {
  return trace.seen.size < trace.seen.add(key).size;
}

export function lose({ program, scope }: Call, kind: string, target?: string): void {
  // The effect is settled at the end, since a loss can still be withdrawn.
  raise(scope, 'write');
  if (kind === 'data' && isTestEnvironment(scope)) return;
  if (scope.trace.probing && (kind === 'unknown-target' || hasGap(scope.cwd))) return;
  if (!isNew(scope.trace, `loss ${program} ${kind} ${target}`)) return;
  scope.trace.found.losses.push(target ? { program, kind, target: plain(target).slice(0, 300) } : { program, kind });
}

/** Takes `cost` from the budget; false when there is not that much left. */
export function spend(trace: Trace, cost: number): boolean {
  trace.fuel -= cost;
  if (trace.fuel < 0) trace.cutShort = true;
  return trace.fuel >= 0;
}

export function deeper({ trace }: Scope, step: () => Output): Output {
  if (trace.depth >= DEEPEST) trace.cutShort = true;
  if (trace.depth >= DEEPEST || !spend(trace, 1)) return undefined;
  trace.depth++;
  const output = step();
  trace.depth--;
  return output;
}

export function subshell(scope: Scope): Scope {
  spend(scope.trace, (scope.variables.size + scope.functions.size) / 16);
  return {
    ...scope,
    folderStack: [...scope.folderStack],
    variables: new Map(scope.variables),
    exported: { ...scope.exported },
    functions: new Map(scope.functions),
  };
}

/** A shell on another machine or in a container. */
export const elsewhere = (scope: Scope): Scope => ({ ...subshell(scope), remote: true, cwd: '/remote' });

export function assign(scope: Scope, name: string, value: string, exported = false): void {
  scope.variables.set(name, [value]);
  if (exported || Object.hasOwn(scope.exported, name)) scope.exported[name] = value;
}
