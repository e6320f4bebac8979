import { diffArrays } from 'diff';

/** Past this many edits between two anchors, that stretch counts as rewritten. */
const MAX_EDITS = 1_000;
const CONTEXT = 50;
const SEVERAL = -2;

/** The lines that are not blank. Lines with the same text have the same id, on either side. */
interface Side {
  ids: number[];
  numbers: number[];
  kept: Uint8Array;
}

/** The numbers of the lines that each side has and the other lacks. Blank lines and indentation do not count. */
export function changedLines(before: string[], after: string[]): { removed: number[]; added: number[] } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  // A little of what is shared stays, so that a block which ends as its neighbour does is still seen whole.
  const [from, cut] = [Math.max(head - CONTEXT, 0), Math.max(tail - CONTEXT, 0)];
  const ids = new Map<string, number>();
  const [old, now] = [sideOf(before, from, before.length - cut, ids), sideOf(after, from, after.length - cut, ids)];
  keepShared(old, now, ids.size);
  const changed = ({ numbers, kept }: Side): number[] => numbers.filter((_, at) => kept[at] === 0);
  return { removed: changed(old), added: changed(now) };
}

function sideOf(lines: string[], from: number, to: number, known: Map<string, number>): Side {
  const [ids, numbers]: [number[], number[]] = [[], []];
  for (let at = from; at < to; at++) {
    const text = (lines[at] as string).trim();
    if (!text) continue;
    const id = known.get(text) ?? known.size;
    if (id === known.size) known.set(text, id);
    ids.push(id);
    numbers.push(at + 1);
  }
  return { ids, numbers, kept: new Uint8Array(ids.length) };
}

/** By id, the place of the only line that has it. */
function placesIn({ ids }: Side, count: number): Int32Array {
  const places = new Int32Array(count).fill(-1);
  for (let at = 0; at < ids.length; at++) places[ids[at] as number] = places[ids[at] as number] === -1 ? at : SEVERAL;
  return places;
}

/** The longest run of lines that each side has exactly once, in the same order. Ids rise with the old side's lines. */
function anchors(inOld: Int32Array, inNow: Int32Array): number[] {
  const previous = new Int32Array(inOld.length);
  const shortestEnds: number[] = [];
  for (let id = 0; id < inOld.length; id++) {
    if ((inOld[id] as number) < 0 || (inNow[id] as number) < 0) continue;
    let length = shortestEnds.length;
    while (length > 0 && (inNow[shortestEnds[length - 1] as number] as number) > (inNow[id] as number)) length--;
    previous[id] = length > 0 ? (shortestEnds[length - 1] as number) : -1;
    shortestEnds[length] = id;
  }
  const found: number[] = [];
  for (let id = shortestEnds.at(-1) ?? -1; id >= 0; id = previous[id] as number) found.push(id);
  return found.reverse();
}

/** The search is quadratic in the number of edits, so it only ever sees the stretch between two anchors. */
function keepShared(old: Side, now: Side, count: number): void {
  const [inOld, inNow] = [placesIn(old, count), placesIn(now, count)];
  const found = anchors(inOld, inNow);
  let [oldFrom, nowFrom] = [0, 0];
  for (let next = 0; next <= found.length; next++) {
    const oldTo = next < found.length ? (inOld[found[next] as number] as number) : old.ids.length;
    const nowTo = next < found.length ? (inNow[found[next] as number] as number) : now.ids.length;
    while (oldFrom < oldTo && nowFrom < nowTo && old.ids[oldFrom] === now.ids[nowFrom]) {
      old.kept[oldFrom++] = 1;
      now.kept[nowFrom++] = 1;
    }
    if (oldTo > oldFrom && nowTo > nowFrom) keepBetween(old, places(oldFrom, oldTo), now, places(nowFrom, nowTo));
    old.kept[oldTo] = 1;
    now.kept[nowTo] = 1;
    oldFrom = oldTo + 1;
    nowFrom = nowTo + 1;
  }
}

const places = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);

function keepBetween(old: Side, oldPlaces: number[], now: Side, nowPlaces: number[]): void {
  const idsOf = (side: Side, some: number[]): number[] => some.map((at) => side.ids[at] as number);
  const among = (side: Side, some: number[], ids: Set<number>) => some.filter((at) => ids.has(side.ids[at] as number));
  const was = among(old, oldPlaces, new Set(idsOf(now, nowPlaces)));
  const is = among(now, nowPlaces, new Set(idsOf(old, oldPlaces)));
  const parts = was.length > 0 ? diffArrays(idsOf(old, was), idsOf(now, is), { maxEditLength: MAX_EDITS }) : [];
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      old.kept[was[oldAt + step] as number] = 1;
      now.kept[is[nowAt + step] as number] = 1;
    }
    if (!added) oldAt += count;
    if (!removed) nowAt += count;
  }
}
