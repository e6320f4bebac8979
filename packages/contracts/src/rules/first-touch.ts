// Tells a plugin when an agent first touches a file that it cares about. The patterns are worked out at the prompt,
// so a tool hook only tests a few regular expressions.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ActionOf } from '@keelson/protocol';
import { pathWithin } from '@keelson/workspace';
import type { RunContext } from '../kernel/plugin.ts';
import { recordsOf } from '../kernel/state.ts';

export type WatchRecords = {
  /** By id, the source of a regular expression for project paths. */
  watched: Record<string, string> | null;
  /** What has been met already. A subagent has its own context, so it meets everything anew. */
  met: string[] | null;
};

/** For a plugin's `idleWithout`: with nothing watched, a tool hook does not even load the plugin. */
export const IDLE_UNLESS_WATCHING = { 'tool.before': 'watched', 'tool.after': 'watched' } as const;

/** Hosts that give the model nothing from a hook that lets a call go on. */
const HEAR_ONLY_AFTER = ['cursor'];
const MAX_WORDS = 200;
const PATH_LIKE = /[^\s'"`;|&<>=,]*[./][^\s'"`;|&<>=,]*/g;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files that a text, such as a prompt or a command, names. */
export function filesNamedIn(text: string, root: string, cwd = root): string[] {
  const words = (text.slice(0, 20_000).match(PATH_LIKE) ?? []).slice(0, MAX_WORDS);
  const paths = words.flatMap((word) => [word, word.replace(/^[@([]+|(:\d+)*[.:!?)\]]*$/g, '')]);
  return [...new Set(paths)].flatMap((word) => {
    const path = pathWithin(root, resolve(cwd, word));
    return path && isFile(resolve(root, path)) ? path : [];
  });
}

/** The watched ids that this call meets for the first time, and the records that note it. */
export function firstTouched(
  { type, host, call, cwd, subagent = '' }: ActionOf<'tool.before' | 'tool.after'>,
  { run, project: { root } }: RunContext,
  plugin: string,
): { ids: string[]; records: Pick<WatchRecords, 'met'> } | undefined {
  if (type === 'tool.before' && HEAR_ONLY_AFTER.includes(host)) return undefined;
  const { watched, met } = recordsOf<WatchRecords>(run, plugin);
  const keyOf = (id: string): string => (subagent ? `${subagent} ${id}` : id);
  const waiting = Object.entries(watched ?? {}).filter(([id]) => !met?.includes(keyOf(id)));
  if (waiting.length === 0 || call.kind === 'search') return undefined;

  const paths = call.paths.flatMap((path) => pathWithin(root, path) || []);
  if (call.kind === 'shell') {
    // A script may change files that its command does not name.
    const changed = subagent ? [] : (run.state.touched ?? []).slice(-MAX_WORDS).map(({ path }) => path);
    paths.push(...filesNamedIn(call.command ?? '', root, cwd), ...changed);
  }
  if (paths.length === 0) return undefined;
  const ids = waiting.flatMap(([id, source]) => {
    const pattern = new RegExp(source);
    return paths.some((path) => pattern.test(path)) ? id : [];
  });
  return ids.length > 0 ? { ids, records: { met: [...(met ?? []), ...ids.map(keyOf)] } } : undefined;
}
