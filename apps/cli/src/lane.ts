// A worker of `keelson run` has a copy of the project, in which the project's own config and trust hold.
import { readVersioned } from '@keelson/workspace';

/** The project that `root` is a lane of, if it is one. */
export function projectOfLane(root: string, { KEELSON_LANE: file }: NodeJS.ProcessEnv): string | undefined {
  const lane = file ? readVersioned<{ root: string; project: string }>(file, 1) : undefined;
  return lane?.root === root ? lane.project : undefined;
}
