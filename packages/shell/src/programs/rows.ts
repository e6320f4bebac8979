// Rows that many programs share.
import type { Program } from '../program.ts';

/** Keys are names split at spaces. */
export type Table = Record<string, Program>;

export const READ: Program = { effect: 'read' };
export const SHOW: Program = { effect: 'read', each: 'show' };
/** Changes something other than working files: git's store, a cache, a service, the system. */
export const WRITE: Program = { effect: 'write' };
/** Changes working files that cannot be named beforehand. */
export const CHANGE: Program = { effect: 'write', unlisted: true };
export const UNKNOWN: Program = { effect: 'unknown' };
/** Rewrites the files that it is given, or its folder when it is given none. */
export const FORMAT: Program = { effect: 'write', each: 'generate', unlisted: true };
/** An override for a flag such as `--check` or `--dry-run`. */
export const DRY: Program = {
  effect: 'read',
  loses: '',
  unlisted: false,
  syncs: false,
  makes: '',
  first: 'text',
  each: 'text',
  last: 'text',
};

export const loses = (kind: string): Program => ({ effect: 'write', loses: kind });
/** Runs the command that follows its own flags. */
export const wrapper = (valued = '', wraps = 0): Program => ({ effect: 'read', wraps, valued });
