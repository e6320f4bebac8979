import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompressSync } from 'node:zlib';
import type { Parser, Range, Tree } from 'web-tree-sitter';
import { type Node, rootOf, Vocabulary } from './node.ts';
import { rowsOf } from './rows.ts';

/** Node's types leave it to those of the browser. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

type Library = typeof import('web-tree-sitter');

let runtime: Promise<Library> | undefined;
/** Emscripten adds its views of the memory to the options that it is given. */
const emscripten: { HEAPU8?: Uint8Array } = {};
const parsers = new Map<string, Parser>();

export function startRuntime(): Promise<Library> {
  runtime ??= import('web-tree-sitter').then(async (library) => {
    // Node 24 does not wait for V8 to compile, and would end the process here without a word.
    const awake = setInterval(() => {}, 60_000);
    await library.Parser.init(emscripten).finally(() => clearInterval(awake));
    return library;
  });
  return runtime;
}

/** V8 accepts a code cache only under the flags that it was made with, so they are always put back. */
function setOptimising(isOn: boolean): void {
  for (const flag of ['wasm-dynamic-tiering', 'wasm-tier-up', 'wasm-lazy-compilation'])
    setFlagsFromString((isOn ? '--' : '--no-') + flag);
}

/**
 * What `work` loads is kept from V8's optimising compiler for WebAssembly. That spends a third of a second on a parser,
 * which pays only over many files, and a process cannot exit until it is done.
 */
export async function forFewFiles<Result>(work: () => Promise<Result>): Promise<Result> {
  // Loaded under other flags, the library would miss the code cache each time.
  await import('web-tree-sitter');
  setOptimising(false);
  try {
    return await work();
  } finally {
    setOptimising(true);
  }
}

function wasmOf(grammar: string): Buffer<ArrayBuffer> {
  if (isAbsolute(grammar)) return readFileSync(grammar);
  // The command carries the grammars compressed, at a tenth of their size.
  const packed = new URL(`tree-sitter-${grammar}.wasm.br`, import.meta.url);
  if (existsSync(packed)) return brotliDecompressSync(readFileSync(packed), { chunkSize: 1 << 21 });
  return readFileSync(
    createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
  );
}

function newParser({ Parser, Language }: Library, grammar: string, wasm: Buffer<ArrayBuffer>): Parser {
  const parser = new Parser().setLanguage(Language.loadSync(new WebAssembly.Module(wasm)));
  parsers.set(grammar, parser);
  return parser;
}

/** `grammar` is the name of one in `@vscode/tree-sitter-wasm`, or the absolute path of a `.wasm` file. */
export async function parserFor(grammar: string): Promise<Parser> {
  const library = await startRuntime();
  return parsers.get(grammar) ?? newParser(library, grammar, wasmOf(grammar));
}

/** With `ranges`, the rest of the text is passed over. */
export type Parse = (grammar: string, text: string, ranges?: Range[]) => Node;

const vocabularies = new Map<string, Vocabulary>();

/** For the few files of a change. A grammar is loaded when it is first needed. */
export async function startParsing(): Promise<Parse> {
  const library = await (runtime ?? forFewFiles(startRuntime));
  const heap = (): ArrayBufferLike => {
    if (!emscripten.HEAPU8) throw new Error('Other code in this process started web-tree-sitter first');
    return emscripten.HEAPU8.buffer;
  };
  const load = (grammar: string): Parser => {
    const wasm = wasmOf(grammar);
    setOptimising(false);
    try {
      return newParser(library, grammar, wasm);
    } finally {
      setOptimising(true);
    }
  };
  return (grammar, text, includedRanges) => {
    // The library copies all that it is handed, at each step over a gap.
    const read = (index: number): string =>
      text.slice(index, includedRanges?.find(({ endIndex }) => endIndex > index)?.endIndex);
    const tree = (parsers.get(grammar) ?? load(grammar)).parse(read, null, { includedRanges });
    if (!tree) throw new Error(`tree-sitter gave no tree for ${grammar} source`);
    try {
      const vocabulary = vocabularies.get(grammar) ?? new Vocabulary(tree.language);
      vocabularies.set(grammar, vocabulary);
      return rootOf(text, rowsOf(tree, heap()), vocabulary);
    } finally {
      tree.delete();
    }
  };
}

export const parseText = async (grammar: string, text: string): Promise<Node> => (await startParsing())(grammar, text);

/** A tree lives in WebAssembly memory and is freed when `use` returns, so no node may be kept. */
export async function withTree<Result>(grammar: string, text: string, use: (tree: Tree) => Result): Promise<Result> {
  const tree = (await parserFor(grammar)).parse(text);
  if (!tree) throw new Error(`tree-sitter gave no tree for ${grammar} source`);
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}
