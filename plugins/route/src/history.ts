// What this project's earlier runs used, lacked and probed. Lines are only added, so sessions need no lock.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder, readText, writeAtomically } from '@keelson/workspace';
import { keyOf } from './owners/providers.ts';
import type { Customization, Probe } from './packets.ts';

const VERSION = 1;
const MOST_LINES = 1_000;
const HOUR_MS = 3_600_000;
/** A failure may be the network's or a sandbox's, so it is soon forgotten. */
const PROBE_LIFE_MS = { passed: 14 * 24 * HOUR_MS, failed: HOUR_MS };

export type Happening =
  | { type: 'used'; run: string; keys: string[] }
  | { type: 'gap'; run: string; terms: string[] }
  | { type: 'probed'; probe: Probe }
  | { type: 'customized'; customization: Customization };

export interface History {
  /** By `keyOf`: the number of runs that used it. */
  uses: Map<string, number>;
  /** By run: the terms of a task that nothing fitted. */
  gaps: Map<string, string[]>;
  /** By `keyOf`: the latest probe, while it is fresh. */
  probes: Map<string, Probe>;
}

export const stateFolder = (root: string): string => join(root, '.keelson', 'state', 'route');

/** The folder, made so that git ignores it. */
export function writableStateFolder(root: string): string {
  return join(privateFolder(root, 'state'), 'route');
}

const fileIn = (folder: string): string => join(folder, 'history.jsonl');
const linesOf = (root: string): string[] => (readText(fileIn(stateFolder(root))) ?? '').split('\n').filter(Boolean);

function parse(line: string): Happening[] {
  try {
    const happening = JSON.parse(line);
    return happening.v === VERSION ? [happening] : [];
  } catch {
    // A torn line costs one data point.
    return [];
  }
}

export function readHistory(root: string, now: number): History {
  const history: History = { uses: new Map(), gaps: new Map(), probes: new Map() };
  const usedByRun = new Map<string, string[]>();
  for (const happening of linesOf(root).flatMap(parse)) {
    if (happening.type === 'used') usedByRun.set(happening.run, happening.keys);
    if (happening.type === 'gap') history.gaps.set(happening.run, happening.terms);
    if (happening.type === 'probed') history.probes.set(keyOf(happening.probe), happening.probe);
  }
  for (const key of [...usedByRun.values()].flat()) history.uses.set(key, (history.uses.get(key) ?? 0) + 1);
  for (const [key, { at, status }] of history.probes) {
    if (now - Date.parse(at) > PROBE_LIFE_MS[status]) history.probes.delete(key);
  }
  return history;
}

export function remember(root: string, happenings: Happening[]): void {
  if (happenings.length === 0) return;
  const [file, lines] = [fileIn(writableStateFolder(root)), linesOf(root)];
  if (lines.length === 0 || lines.length > MOST_LINES) {
    // A customization is a proof of ownership, so it never ages out.
    const kept = lines.filter(
      (line, at) => at >= lines.length - MOST_LINES / 2 || parse(line)[0]?.type === 'customized',
    );
    writeAtomically(file, kept.join('\n'));
  }
  // Each line starts with its own line break, so that a torn one before it spoils nothing.
  appendFileSync(file, happenings.map((happening) => `\n${JSON.stringify({ v: VERSION, ...happening })}`).join(''));
}
