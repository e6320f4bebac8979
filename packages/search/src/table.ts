// A map from terms to lists of numbered weights, as one sorted text. It is searched as it is, so loading parses nothing.

export type Row = [id: number, weight: number][];

const PRECISION = 100;

export function tableOf(rows: Map<string, Row>): string {
  const cell = (each: Row[number]): string => `${each[0]} ${Math.max(1, Math.round(each[1] * PRECISION))}`;
  return [...rows.keys()]
    .sort()
    .map((key) => `${key} ${(rows.get(key) ?? []).map(cell).join(' ')}\n`)
    .join('');
}

/** Where the first line starts whose key is not before `key`. */
function seek(table: string, key: string): number {
  let [low, high] = [0, table.length];
  while (low < high) {
    const start = table.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    if (table.slice(start, table.indexOf(' ', start)) < key) low = table.indexOf('\n', start) + 1 || high;
    else high = start;
  }
  return low;
}

export function rowOf(table: string, key: string): Row {
  const start = seek(table, key);
  if (!table.startsWith(`${key} `, start)) return [];
  const cells = table.slice(start + key.length + 1, table.indexOf('\n', start)).split(' ');
  const row: Row = [];
  for (let at = 0; at < cells.length; at += 2) row.push([Number(cells[at]), Number(cells[at + 1]) / PRECISION]);
  return row;
}

export function keysStartingWith(table: string, prefix: string): string[] {
  const keys: string[] = [];
  for (let at = seek(table, prefix); at < table.length && table.startsWith(prefix, at); ) {
    keys.push(table.slice(at, table.indexOf(' ', at)));
    at = table.indexOf('\n', at) + 1 || table.length;
  }
  return keys;
}
