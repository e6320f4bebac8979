import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';
import type { Parser, Tree } from 'web-tree-sitter';

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

export function startRuntime(): Promise<typeof import('web-tree-sitter')> {
  runtime ??= import('web-tree-sitter').then(async (library) => {
    await library.Parser.init();
    return library;
  });
  return runtime;
}

/**
 * Runs `work` without V8's optimising compiler for WebAssembly. That spends a third of a second on a parser, which pays
 * only over many files, and a process cannot exit until it is done.
 */
export async function forFewFiles<Result>(work: () => Promise<Result>): Promise<Result> {
  // Loaded under other flags, the library would miss the code cache each time.
  const [{ setFlagsFromString }] = await Promise.all([import('node:v8'), import('web-tree-sitter')]);
  const set = (prefix: string): void => {
    for (const flag of ['wasm-dynamic-tiering', 'wasm-tier-up']) setFlagsFromString(prefix + flag);
  };
  set('--no-');
  try {
    return await work();
  } finally {
    // V8 accepts a code cache only under the flags that it was made with.
    set('--');
  }
}

async function wasmOf(grammar: string): Promise<Buffer> {
  if (isAbsolute(grammar)) return readFileSync(grammar);
  // The command carries the grammars compressed, at a tenth of their size.
  const packed = new URL(`tree-sitter-${grammar}.wasm.br`, import.meta.url);
  if (existsSync(packed)) return promisify(brotliDecompress)(readFileSync(packed), { chunkSize: 1 << 21 });
  return readFileSync(
    createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
  );
}

async function newParser(grammar: string): Promise<Parser> {
  const [wasm, { Parser, Language }] = await Promise.all([wasmOf(grammar), startRuntime()]);
  return new Parser().setLanguage(await Language.load(wasm));
}

/**
 * For a caller that keeps several trees at once, and deletes each itself.
 * `grammar` is the name of one in `@vscode/tree-sitter-wasm`, or the absolute path of a `.wasm` file.
 */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? newParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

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
