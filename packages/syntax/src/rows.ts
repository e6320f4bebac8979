// Copies a tree out of tree-sitter's memory in one pass. Asking the library costs a call into WebAssembly for each fact
// of each node, which took as long as the parse. The offsets are those of `subtree.h` and `parser.h` in the pinned
// version, and `node.test.ts` holds the result to the library's own.
import type { Language, Tree } from 'web-tree-sitter';

/** A node is one row of these numbers. Rows are in the order of the text, each node before its descendants. */
export const [SYMBOL, FLAGS, START, END, START_ROW, END_ROW, PARENT, AFTER, FIELDS, WIDTH] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 10,
] as const;
export const [NAMED, MISSING, FAULTY] = [1, 2, 4] as const;
export const ERROR_SYMBOL = 0xffff;

/** In bytes. A subtree is a token in place, or else a pointer to this, with its children just before. */
const HEAP = { padding: 4, size: 16, errorCost: 32, childCount: 36, symbol: 40, bits: 44, production: 66 };
const LANGUAGE = { aliasCount: 36, fieldSlices: 64, fieldEntries: 68, aliases: 84 };

/** By the place of a child in a rule of the grammar: its alias, whether that is named, and two words of field bits. */
type Production = Int32Array;

const productions = new WeakMap<Language, Production[]>();

function readProduction(memory: DataView, language: Language, id: number): Production {
  const address = (language as unknown as [number])[0];
  const table = (offset: number): number => memory.getUint32(address + offset, true);
  const places = memory.getUint16(address + LANGUAGE.aliasCount, true);
  const production = new Int32Array(places * 4);
  for (let place = 0; id > 0 && place < places; place++) {
    const alias = memory.getUint16(table(LANGUAGE.aliases) + (id * places + place) * 2, true);
    if (alias) production.set([alias, Number(language.nodeTypeIsNamed(alias))], place * 4);
  }
  if (language.fieldCount === 0) return production;
  const slice = table(LANGUAGE.fieldSlices) + id * 4;
  for (let at = memory.getUint16(slice, true), left = memory.getUint16(slice + 2, true); left > 0; at++, left--) {
    const entry = table(LANGUAGE.fieldEntries) + at * 4;
    const field = memory.getUint16(entry, true);
    const word = memory.getUint8(entry + 2) * 4 + 2 + (field >> 5);
    // An inherited field is found again in the hidden child that has it.
    if (!memory.getUint8(entry + 3)) production[word] = (production[word] as number) | (1 << (field & 31));
  }
  return production;
}

const NO_PRODUCTION = new Int32Array(0);

export function rowsOf({ rootNode, language }: Tree, heap: ArrayBufferLike): Int32Array {
  const memory = new DataView(heap);
  const known = productions.get(language) ?? [];
  productions.set(language, known);
  const rows = new Int32Array(rootNode.descendantCount * WIDTH);
  const [saved, savedProductions]: [number[], Production[]] = [[], []];
  // Of the subtree whose children are being read. `own` is its row, or -1 if it is hidden, and passes its fields on.
  let next = rootNode.id;
  let last = next + 8;
  let production: Production = NO_PRODUCTION;
  let [place, own, parent, lowFields, highFields] = [0, -1, -1, 0, 0];
  let [row, byte, line] = [0, 0, 0];
  for (;;) {
    if (next === last) {
      if (own >= 0) rows[own + AFTER] = row;
      if (saved.length === 0) return rows;
      production = savedProductions.pop() as Production;
      highFields = saved.pop() as number;
      lowFields = saved.pop() as number;
      parent = saved.pop() as number;
      own = saved.pop() as number;
      place = saved.pop() as number;
      last = saved.pop() as number;
      next = saved.pop() as number;
      continue;
    }
    const word = memory.getInt32(next, true);
    const isToken = (word & 1) === 1;
    const bits = isToken ? word >> 1 : memory.getUint16(word + HEAP.bits, true);
    const start = byte + (isToken ? memory.getUint8(next + 6) : memory.getInt32(word + HEAP.padding, true));
    const startLine =
      line + (isToken ? memory.getUint8(next + 5) & 15 : memory.getInt32(word + HEAP.padding + 4, true));
    const end = start + (isToken ? memory.getUint8(next + 7) : memory.getInt32(word + HEAP.size, true));
    const endLine = isToken ? startLine : startLine + memory.getInt32(word + HEAP.size + 4, true);
    const children = isToken ? 0 : memory.getInt32(word + HEAP.childCount, true);
    next += 8;

    // A comment has no place in a rule.
    const isPlaced = (bits & 4) === 0;
    const isListed = isPlaced && place < production.length;
    const alias = isListed ? (production[place] as number) : 0;
    const low = (isListed ? (production[place + 2] as number) : 0) | (isPlaced ? lowFields : 0);
    const high = (isListed ? (production[place + 3] as number) : 0) | (isPlaced ? highFields : 0);
    const isVisible = alias !== 0 || (bits & 1) === 1 || row === 0;
    if (isVisible) {
      const isMissing = (bits & (isToken ? 16 : 512)) !== 0;
      const symbol = alias || (isToken ? (word >> 8) & 255 : memory.getUint16(word + HEAP.symbol, true));
      const isFaulty =
        isMissing || symbol === ERROR_SYMBOL || (!isToken && memory.getInt32(word + HEAP.errorCost, true) !== 0);
      const named = alias ? (production[place + 1] as number) : (bits >> 1) & 1;
      rows[row + SYMBOL] = symbol;
      rows[row + FLAGS] = named | (isMissing ? MISSING : 0) | (isFaulty ? FAULTY : 0);
      // The parser counts the bytes of UTF-16.
      rows[row + START] = start >> 1;
      rows[row + END] = end >> 1;
      rows[row + START_ROW] = startLine;
      rows[row + END_ROW] = endLine;
      rows[row + PARENT] = parent;
      rows[row + AFTER] = row + WIDTH;
      rows[row + FIELDS] = low;
      rows[row + FIELDS + 1] = high;
      row += WIDTH;
    }
    if (isPlaced) place += 4;
    if (children === 0) {
      byte = end;
      line = endLine;
      continue;
    }
    saved.push(next, last, place, own, parent, lowFields, highFields);
    savedProductions.push(production);
    const id = memory.getUint16(word + HEAP.production, true);
    known[id] ??= readProduction(memory, language, id);
    production = known[id];
    last = word;
    next = word - children * 8;
    place = 0;
    own = isVisible ? row - WIDTH : -1;
    if (isVisible) parent = own;
    lowFields = isVisible ? 0 : low;
    highFields = isVisible ? 0 : high;
  }
}
