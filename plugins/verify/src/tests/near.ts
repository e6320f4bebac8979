// The tests that are likeliest to fail, which a long suite runs first.
import type { Change, Workspace } from '@keelson/plugin-kit';
import { familyOf, isSource, isTestProgram, stemOf } from '@keelson/workspace';

/** A suite that is known to take less is not worth running in two parts. */
const LONG_MS = 8_000;
/** When nothing is known of its time. */
const MANY_FILES = 4;
const MAX_SHARE = 1 / 4;

/** None when they are so much of the suite that running them twice would cost more than it saves. */
export function nearTests(changes: Change[], workspace: Workspace, suiteMs: number | undefined): string[] {
  if (suiteMs !== undefined && suiteMs < LONG_MS) return [];
  const all = workspace.files().filter(isTestProgram);
  if (all.length < MANY_FILES) return [];
  const paths = changes.map(({ path }) => path);
  const idOf = (path: string): string => `${familyOf(path)} ${stemOf(path)}`;
  const sources = new Set(paths.filter(isSource).map(idOf));
  const near = [
    ...new Set([...all.filter((path) => paths.includes(path)), ...all.filter((path) => sources.has(idOf(path)))]),
  ];
  return near.slice(0, Math.floor(all.length * MAX_SHARE));
}
