import { diffArrays } from 'diff';

/** Past this many edits among shared lines, the file counts as rewritten. */
const MAX_EDITS = 2_000;

/** The numbers of the lines that each side has and the other lacks. Blank lines and indentation do not count. */
export function changedLines(before: string[], after: string[]): { removed: number[]; added: number[] } {
  const [old, now] = [numbered(before), numbered(after)];
  // A line that only one side has is changed for certain. Leaving those out keeps the quadratic search small.
  const [oldShared, nowShared] = [sharedWith(old, now), sharedWith(now, old)];
  const parts = diffArrays(
    oldShared.map(({ text }) => text),
    nowShared.map(({ text }) => text),
    { maxEditLength: MAX_EDITS },
  );
  const kept = new Set<Line | undefined>();
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    if (!added && !removed) {
      for (let step = 0; step < count; step++) kept.add(oldShared[oldAt + step]).add(nowShared[nowAt + step]);
    }
    if (!added) oldAt += count;
    if (!removed) nowAt += count;
  }
  const changed = (lines: Line[]): number[] => lines.filter((line) => !kept.has(line)).map(({ number }) => number);
  return { removed: changed(old), added: changed(now) };
}

interface Line {
  number: number;
  text: string;
}

const numbered = (lines: string[]): Line[] =>
  lines.map((text, index) => ({ number: index + 1, text: text.trim() })).filter(({ text }) => text);

function sharedWith(lines: Line[], others: Line[]): Line[] {
  const texts = new Set(others.map(({ text }) => text));
  return lines.filter(({ text }) => texts.has(text));
}
