// Around a call, the server goes by the system's word on what has changed. That leaves out a write through a memory map,
// or through a link from outside the project. The file's time still shows that it was made during the call.
import { join } from 'node:path';
import { type Change, entryAt } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { GATES, type Records } from './records.ts';

/** From the start to the end of each such call that has ended. What a pull or a checkout brings is judged by its commits. */
function spansOf({ run }: Gates): [from: number, to: number][] {
  const starts = new Map<string, number>();
  return run.entries().flatMap((entry): [number, number][] => {
    if (entry.type === 'records' && entry.plugin === GATES) {
      for (const { id, glanced, syncs } of (entry.values as Partial<Records>).pending ?? [])
        if (glanced && !syncs && !starts.has(id)) starts.set(id, Date.parse(entry.at));
    }
    if (entry.type !== 'action' || entry.action !== 'tool.after' || !entry.id) return [];
    const start = starts.get(entry.id);
    starts.delete(entry.id);
    return start ? [[start, Date.parse(entry.at)]] : [];
  });
}

export function madeDuringGlances(changes: Change[], context: Gates): Change[] {
  const spans = changes.length > 0 ? spansOf(context) : [];
  return changes.filter(({ path }) => {
    const time = entryAt(join(context.project.root, path))?.ctimeMs ?? 0;
    return spans.some(([from, to]) => time >= from && time <= to);
  });
}
