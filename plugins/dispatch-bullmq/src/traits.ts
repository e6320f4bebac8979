// A worker has only a tree, so the modes and line ends of the files that it was given are its own git's and not the user's.
import type { LaneResult } from '@keelson/contracts/dispatch';

type Traits = LaneResult['traits'];

const usualMode = (mode: number): number => (mode & 0o100 ? 0o777 : 0o666) & ~process.umask();

/** Only what the lane chose. A new file whose mode it left alone is open to all, for the coordinator's umask to narrow. */
export const chosen = (traits: Traits = []): Traits =>
  traits.map(({ path, isNew, mode = 0, lineEnd }) => {
    const isUsual = mode === usualMode(mode) || process.platform === 'win32';
    if (isNew) return { path, isNew, lineEnd, mode: isUsual ? mode | (mode & 0o100 ? 0o777 : 0o666) : mode };
    return isUsual ? { path, isNew } : { path, isNew, mode };
  });

/** Another machine cannot open a file to more people than this one would. */
export const narrowed = (traits: Traits = []): Traits =>
  traits.map((each) => (each.mode === undefined ? each : { ...each, mode: each.mode & ~process.umask() }));
