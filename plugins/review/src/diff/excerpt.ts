// Parses some units of a file, where they stand, and nothing else.
import type { Node, Parse } from '@keelson/syntax';
import type { Layout, Stretch, Unit } from './layout.ts';

export type ParseSource = (ranges?: Parameters<Parse>[2]) => Node;

/** The shells of these units and of all that hold them, joined where they meet. */
function stretchesOf(layout: Layout, units: Unit[]): Stretch[] {
  const all = new Set(units);
  for (const { holder } of all) if (holder) all.add(holder);
  const joined: Stretch[] = [];
  for (const { from, to } of [...all].flatMap((unit) => layout.shellOf(unit)).sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && !layout.textOf({ from: last.to, to: from }).trim()) last.to = to;
    else joined.push({ from, to });
  }
  return joined;
}

const errorsIn = (node: Node): Node[] =>
  node.isError || node.isMissing ? [node] : node.children.filter(({ hasError }) => hasError).flatMap(errorsIn);

/** Undefined where the text was cut in the wrong place. */
export function parseExcerpt(parse: ParseSource, layout: Layout, units: Unit[]): Node | undefined {
  const stretches = stretchesOf(layout, units);
  const includedRanges = (stretches.length > 0 ? stretches : [{ from: 0, to: 0 }]).map(({ from, to }) => ({
    startIndex: layout.startOf(from),
    endIndex: layout.startOf(to),
    startPosition: { row: from, column: 0 },
    endPosition: { row: to, column: 0 },
  }));
  const root = parse(includedRanges);
  // A grammar may not know all of its language. Only an error that reaches a cut can be the cut's doing.
  const isInside = ({ startPosition, endPosition }: Node): boolean =>
    stretches.some(({ from, to }) => from < startPosition.row && endPosition.row < to - 1);
  return !root.hasError || stretches[0]?.to === layout.file.to || errorsIn(root).every(isInside) ? root : undefined;
}
