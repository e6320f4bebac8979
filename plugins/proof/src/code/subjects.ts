// Finds what a change has to prove: the functions, and the top-level code, that now do something else.
import type { Claim } from '@keelson/contracts/proof';
import { grammarOf } from '@keelson/syntax';
import { type Change, isSource, splitInlineTests, type Workspace } from '@keelson/workspace';
import { DIALECTS, type Dialect } from './dialects.ts';
import { type Fn, type Outline, outlineOf, type Site } from './outline.ts';

export interface Probe extends Site {
  id: number;
  /** The changed lines that have run once this statement has. */
  lines: number[];
}

/** A changed function, or the changed top level of a file. */
export interface Unit {
  path: string;
  fn?: Fn;
  /** The function as it was, unless it is new. */
  was?: Fn;
  /** The first is its entry. There are none where no probe can stand. */
  probes: Probe[];
  lines: number[];
}

export interface Subject {
  path: string;
  dialect?: Dialect;
  before: string;
  after: string;
  units: Unit[];
  /** Functions only moved or were renamed, or only imports and exports changed. */
  rewired: boolean;
}

/** Programs that configure, illustrate or declare, and are no part of the product. */
export const BESIDE_THE_PRODUCT =
  /(?:^|\/)(?:\.[^/]+|docs?|_?examples?|samples?|demos?|bench(?:marks?)?|typings)(?:\/|$)|[.-](?:config|conf|stories|bench|d|test-d)\.[cm]?[jt]sx?$|\.pyi$|(?:^|\/)(?:setup|noxfile)\.py$/i;
export const MAX_PARSED_CHARS = 1_000_000;

export async function subjectsOf({ changes, workspace }: Claim): Promise<Subject[]> {
  const sources = changes.filter(({ path }) => isSource(path) && !BESIDE_THE_PRODUCT.test(path));
  const texts = workspace.texts(sources.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
  const files = [];
  for (const change of sources) {
    const [before = '', after = ''] = [change.before, change.after].map((blob) => blob && texts.get(blob));
    const grammar = before.length + after.length > MAX_PARSED_CHARS ? undefined : grammarOf(change.path);
    const read = async (text: string): Promise<Outline | undefined> =>
      grammar && outlineOf(grammar, splitInlineTests(change.path, text).code);
    files.push({
      change,
      before,
      after,
      dialect: grammar && DIALECTS[grammar],
      was: await read(before),
      is: await read(after),
    });
  }
  const gone = new Set(files.flatMap(({ was, is }) => (was && is ? goneFrom(was, is) : [])));
  let lastId = 0;
  return files
    .filter(({ change }) => change.status !== 'deleted')
    .map(({ change, before, after, dialect, was, is }) => {
      const { path } = change;
      const changed = changedLines(change, after, workspace);
      if (!was || !is || !dialect) {
        const units = withoutRemarks(before) === withoutRemarks(after) ? [] : [{ path, probes: [], lines: changed }];
        return { path, before, after, units, rewired: false };
      }
      const code = changed.filter((line) => is.codeLines.has(line));
      const unitOf = (sites: Site[], lines: number[]): Unit => ({
        path,
        lines,
        probes: probesFor(sites, lines, () => ++lastId),
      });
      const differing = is.functions.filter((fn) => !was.functions.some((old) => isSame(old, fn)));
      const units = differing
        .filter(({ essence }) => !gone.has(essence))
        .map((fn): Unit => {
          const namesakes = was.functions.filter(
            (old) => old.key === fn.key && !is.functions.some((now) => isSame(old, now)),
          );
          return {
            ...unitOf(
              fn.sites,
              code.filter((line) => holds(fn, line)),
            ),
            fn,
            was: namesakes[0],
          };
        })
        // A function without a statement, such as an overload's signature, has nothing to run.
        .filter(({ probes, was: old }) => probes.length > 0 || old?.sites.length);
      const outside = code.filter((line) => !is.functions.some((fn) => holds(fn, line)));
      if (bare(was.top.essence) !== bare(is.top.essence))
        units.push(unitOf(dialect.runsTopLevel ? is.top.sites : [], outside));
      const rewired =
        units.length === 0 && (differing.length > 0 || was.wiring !== is.wiring || change.status === 'renamed');
      if (rewired) units.push(unitOf(dialect.runsTopLevel ? is.top.sites : [], []));
      return { path, dialect, before, after, units, rewired };
    })
    .filter(({ units }) => units.length > 0);
}

const isSame = (one: Fn, other: Fn): boolean => one.key === other.key && one.essence === other.essence;
const holds = ({ firstLine, lastLine }: Site, line: number): boolean => firstLine <= line && line <= lastLine;
/** Without the empty groups that a class leaves when a method is taken out. */
const bare = (essence: string): string => essence.replace(/[‹› ]+/g, '');

/** The essences of the functions that left a file. One that turns up elsewhere has only moved. */
const goneFrom = (was: Outline, is: Outline): string[] =>
  was.functions.filter(({ key }) => !is.functions.some((now) => now.key === key)).map(({ essence }) => essence);

/** For a language with no grammar here. */
export const withoutRemarks = (text: string): string =>
  text.replace(/^\s*(?:\/\/|# |#$|\/?\*).*$/gm, '').replace(/\s+/g, '');

/** One at the entry, and one before the innermost statement of each changed line. */
function probesFor(sites: Site[], lines: number[], nextId: () => number): Probe[] {
  const [entry] = sites;
  if (!entry) return [];
  const bySite = new Map<Site, number[]>([[entry, []]]);
  for (const line of lines) {
    const around = sites.filter((site) => holds(site, line));
    const site = around.find(({ firstLine }) => firstLine === line) ?? around.at(-1) ?? entry;
    bySite.set(site, [...(bySite.get(site) ?? []), line]);
  }
  return [...bySite].map(([site, own]) => ({ ...site, id: nextId(), lines: own }));
}

function changedLines({ before, after }: Change, text: string, workspace: Workspace): number[] {
  const run = (first: number, length: number): number[] => Array.from({ length }, (_, at) => first + at);
  if (!before || !after) return run(1, text.trimEnd().split('\n').length);
  const diff = workspace.git(['diff', '--no-ext-diff', '--no-color', '--text', '-w', '-U0', before, after]).toString();
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(([, first, length = '1']) =>
    run(Number(first), Number(length)),
  );
}
