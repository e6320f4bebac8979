import { groupBy } from '@keelson/plugin-kit';
// Lays files out as nested boxes. A picture of nodes and lines is a hairball at a thousand files; a map is not.

export type Box = [x: number, y: number, width: number, height: number];

export interface Leaf {
  /** The names of the groups that hold it, outermost first. */
  groups: string[];
  weight: number;
}

/** A group has `children`, and a leaf has its place in the list that was laid out. */
export type Tile = { box: Box } & ({ name: string; count: number; children: Tile[] } | { leaf: number });

/** Fills `box` with boxes of the given weights, largest first, each as near to a square as its row allows. */
export function squarify(weights: number[], box: Box): Box[] {
  let [x, y, width, height] = box;
  const scale = (width * height) / weights.reduce((sum, weight) => sum + weight, 0);
  const boxes: Box[] = [];
  while (boxes.length < weights.length) {
    const [side, first] = [Math.min(width, height), boxes.length];
    const areaAt = (at: number): number => (weights[at] ?? 0) * scale;
    const worst = (area: number, last: number): number =>
      Math.max((side ** 2 * areaAt(first)) / area ** 2, area ** 2 / (side ** 2 * areaAt(last)));
    let [end, area] = [first + 1, areaAt(first)];
    while (end < weights.length && worst(area + areaAt(end), end) <= worst(area, end - 1)) area += areaAt(end++);
    const [thickness, isColumn] = [area / side, width >= height];
    for (let at = first, along = 0; at < end; along += areaAt(at++) / thickness) {
      const length = areaAt(at) / thickness;
      boxes.push(isColumn ? [x, y + along, thickness, length] : [x + along, y, length, thickness]);
    }
    if (isColumn) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

/** Leaves a rim around a group's children, and a band above them for its name. */
function inside([x, y, width, height]: Box): Box {
  const size = Math.sqrt(width * height);
  const [rim, band] = [Math.min(size / 60, width / 8, height / 8, 4), Math.min(size / 8, height / 4, 24)];
  return [x + rim, y + band, width - 2 * rim, height - band - rim];
}

export function treemap(leaves: Leaf[], box: Box): Tile[] {
  const groupOf = (leaf: number, depth: number): string | undefined => leaves[leaf]?.groups[depth];
  const tilesOf = (members: number[], depth: number, within: Box): Tile[] => {
    const groups = [...groupBy(members, (leaf) => groupOf(leaf, depth)).values()];
    const loose = members.filter((leaf) => groupOf(leaf, depth) === undefined).map((leaf) => [leaf]);
    const parts = [...groups, ...loose]
      .map((part) => ({ part, weight: part.reduce((sum, leaf) => sum + (leaves[leaf]?.weight ?? 0), 0) }))
      .sort((a, b) => b.weight - a.weight);
    const boxes = squarify(
      parts.map(({ weight }) => weight),
      within,
    );
    return parts.map(({ part }, at): Tile => {
      const [own, [first = 0]] = [boxes[at] ?? within, part];
      if (groupOf(first, depth) === undefined) return { box: own, leaf: first };
      // A folder that holds only another shares its box.
      let end = depth + 1;
      while (groupOf(first, end) !== undefined && part.every((leaf) => groupOf(leaf, end) === groupOf(first, end)))
        end++;
      const name = leaves[first]?.groups.slice(depth, end).join('/') ?? '';
      return { box: own, name, count: part.length, children: tilesOf(part, end, inside(own)) };
    });
  };
  return tilesOf([...leaves.keys()], 0, box);
}
