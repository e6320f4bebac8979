import { groupBy } from '@keelson/plugin-kit';
import { diffArrays } from 'diff';

/** Past this many edits between two anchors, that stretch counts as rewritten. */
const MAX_EDITS = 1_000;
const CONTEXT = 50;

interface Line {
  number: number;
  text: string;
}

/** The numbers of the lines that each side has and the other lacks. Blank lines and indentation do not count. */
export function changedLines(before: string[], after: string[]): { removed: number[]; added: number[] } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // A little of what is shared stays, so that a block which ends as its neighbour does is still seen whole.
  const [from, cut] = [Math.max(head - CONTEXT, 0), Math.max(tail - CONTEXT, 0)];
  const [old, now] = [numbered(before, from, before.length - cut), numbered(after, from, after.length - cut)];
  const kept = new Set<Line | undefined>();
  let [oldFrom, nowFrom] = [0, 0];
  // The search is quadratic in the number of edits, so it only ever sees the stretch between two anchors.
  for (const [oldAt, nowAt] of [...anchors(old, now), [old.length, now.length] as const]) {
    if (oldAt > oldFrom && nowAt > nowFrom) keepShared(old.slice(oldFrom, oldAt), now.slice(nowFrom, nowAt), kept);
    kept.add(old[oldAt]).add(now[nowAt]);
    [oldFrom, nowFrom] = [oldAt + 1, nowAt + 1];
  }
  const changed = (lines: Line[]): number[] => lines.filter((line) => !kept.has(line)).map(({ number }) => number);
  return { removed: changed(old), added: changed(now) };
}

const numbered = (lines: string[], from: number, to: number): Line[] =>
  lines
    .slice(from, to)
    .map((text, index) => ({ number: from + index + 1, text: text.trim() }))
    .filter(({ text }) => text);

type Anchor = readonly [oldAt: number, nowAt: number];

/** The longest run of lines that each side has exactly once, in the same order. */
function anchors(old: Line[], now: Line[]): Anchor[] {
  const [inOld, inNow] = [old, now].map((lines) => groupBy(lines.keys(), (at) => lines[at]?.text));
  type Run = { anchor: Anchor; previous?: Run };
  const shortestEnds: Run[] = [];
  for (const [text, [oldAt = 0, again]] of inOld ?? []) {
    const [nowAt, twice] = inNow?.get(text) ?? [];
    if (nowAt === undefined || again !== undefined || twice !== undefined) continue;
    const length = shortestEnds.findLastIndex(({ anchor }) => anchor[1] < nowAt) + 1;
    shortestEnds[length] = { anchor: [oldAt, nowAt], previous: shortestEnds[length - 1] };
  }
  const found: Anchor[] = [];
  for (let run = shortestEnds.at(-1); run; run = run.previous) found.push(run.anchor);
  return found.reverse();
}

function keepShared(before: Line[], after: Line[], kept: Set<Line | undefined>): void {
  const texts = (lines: Line[]): string[] => lines.map(({ text }) => text);
  const sharedWith = (lines: Line[], others: Set<string>): Line[] => lines.filter(({ text }) => others.has(text));
  const [old, now] = [sharedWith(before, new Set(texts(after))), sharedWith(after, new Set(texts(before)))];
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(texts(old), texts(now), { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed) for (let step = 0; step < count; step++) kept.add(old[oldAt + step]).add(now[nowAt + step]);
    if (!added) oldAt += count;
    if (!removed) nowAt += count;
  }
}
