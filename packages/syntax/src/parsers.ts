import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import type { Parser, Tree } from 'web-tree-sitter';

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Starts tree-sitter itself. A caller that is waiting for something else can get that out of the way. */
export function startRuntime(): Promise<typeof import('web-tree-sitter')> {
  runtime ??= import('web-tree-sitter').then(async (library) => {
    await library.Parser.init();
    return library;
  });
  return runtime;
}

function wasmOf(grammar: string): Buffer {
  if (isAbsolute(grammar)) return readFileSync(grammar);
  // The command carries the grammars compressed, at a tenth of their size.
  const packed = new URL(`tree-sitter-${grammar}.wasm.br`, import.meta.url);
  if (existsSync(packed)) return brotliDecompressSync(readFileSync(packed), { chunkSize: 1 << 20 });
  return readFileSync(
    createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
  );
}

async function newParser(grammar: string): Promise<Parser> {
  const { Parser, Language } = await startRuntime();
  return new Parser().setLanguage(await Language.load(wasmOf(grammar)));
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
