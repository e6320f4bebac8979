// How items wait for each other, and what is wrong with that.
import type { Message } from '@keelson/protocol';
import { messages } from './messages.ts';
import type { Item } from './model.ts';

export interface Problem {
  code: 'duplicate' | 'dangling' | 'cycle';
  file: string;
  line: number;
  message: Message;
}

/** Stands for anything outside the plan, such as a person's answer. */
export const EXTERNAL = 'external';

/** For each open item, the open items that it waits for, by its own `blockedBy` or by their `blocking`. */
export function waits(items: Item[]): Map<string, string[]> {
  const open = items.filter(({ status }) => status !== 'completed');
  const links = new Map(open.map(({ id }) => [id, new Set<string>()]));
  for (const { id, blockedBy, blocking } of open) {
    for (const other of blockedBy) if (links.has(other)) links.get(id)?.add(other);
    for (const other of blocking) links.get(other)?.add(id);
  }
  return new Map([...links].map(([id, others]) => [id, [...others]]));
}

export function duplicates(entries: { id: string; line: number }[], file: string): Problem[] {
  const firsts = new Map<string, number>();
  return entries.flatMap(({ id, line }) => {
    const first = firsts.get(id);
    if (first === undefined) firsts.set(id, line);
    return first === undefined
      ? []
      : { code: 'duplicate', file, line, message: messages.duplicate({ file, line, id, first }) };
  });
}

/** `past` are the ids that Keelson saw finished and removed. */
export function problemsOf(items: Item[], file: string, mutables: Set<string>, past: Set<string>): Problem[] {
  const ids = new Set([EXTERNAL, ...past, ...items.map(({ id }) => id)]);
  const dangling = items.flatMap(({ id, line, status, ...item }): Problem[] => {
    if (status === 'completed') return [];
    const missing = [
      ...[...item.blockedBy, ...item.blocking].filter((other) => !ids.has(other)),
      ...item.mutables.filter((other) => !mutables.has(other) && !past.has(other)),
    ];
    return missing.map((other) => ({
      code: 'dangling',
      file,
      line,
      message: messages.dangling({ file, line, id, other }),
    }));
  });
  const circular = cyclesOf(waits(items)).map((cycle): Problem => {
    const line = items.find(({ id }) => id === cycle[0])?.line ?? 1;
    return { code: 'cycle', file, line, message: messages.cycle({ file, line, ids: cycle.join(' → ') }) };
  });
  return [...duplicates(items, file), ...dangling, ...circular].sort((a, b) => a.line - b.line);
}

/** Depth first, with its own stack: a plan may be one chain of thousands. */
function cyclesOf(links: Map<string, string[]>): string[][] {
  const cycles: string[][] = [];
  const left = new Map([...links].map(([id, others]) => [id, [...others]]));
  for (const start of links.keys()) {
    const path = [start];
    for (let id = path.at(-1); id !== undefined; id = path.at(-1)) {
      const next = left.get(id)?.pop();
      if (next === undefined) path.pop();
      else if (path.includes(next)) cycles.push([...path.slice(path.indexOf(next)), next]);
      else path.push(next);
    }
  }
  return cycles;
}
