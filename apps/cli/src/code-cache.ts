// V8's compiled code for the parts that one kind of call loads. It is kept under KEELSON_HOME: a cloned project must
// never be able to bring its own.
import type { Script } from 'node:vm';
import { keelsonHome } from './homes.ts';
import { builtIn } from './node.ts';

const fs = builtIn<typeof import('node:fs')>('node:fs');
const { dirname, join } = builtIn<typeof import('node:path')>('node:path');

const STALE_MS = 30 * 24 * 3600 * 1000;

export interface CodeCache {
  file: string;
  /** The kinds of call whose functions it holds. */
  kinds: string[];
  parts: Map<string, Buffer>;
}

/** V8 copies data that does not start on a word. */
const padded = (length: number): number => (length + 7) & ~7;

/**
 * The file holds a line of JSON and each part's data, and then all of that again. V8 crashes on damaged data, and
 * comparing two copies takes far less time than loading a library with a checksum.
 */
export function readCache(name: string): CodeCache {
  // V8 rejects data that was made under other flags.
  const file = join(
    keelsonHome(),
    'cache',
    'code',
    `${name}-${process.version}-${process.arch}-${process.execArgv.length}`,
  );
  try {
    const both = fs.readFileSync(file);
    const bytes = both.subarray(0, both.length / 2);
    let at = bytes.indexOf(0x0a) + 1;
    const { kinds, lengths } = JSON.parse(bytes.toString('utf8', 0, at));
    const parts: CodeCache['parts'] = new Map();
    for (const part in lengths) {
      parts.set(part, bytes.subarray(at, at + lengths[part]));
      at += padded(lengths[part]);
    }
    if (at === bytes.length && bytes.equals(both.subarray(at))) return { file, kinds, parts };
  } catch {
    // As good as none.
  }
  return { file, kinds: [], parts: new Map() };
}

export function saveCache({ file, kinds, parts }: CodeCache, kind: string, scripts: Map<string, Script>): void {
  const [folder, draft] = [dirname(file), `${file}.${process.pid}`];
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [part, script] of scripts) parts.set(part, script.createCachedData());
    const lengths = Object.fromEntries([...parts].map(([part, data]) => [part, data.length]));
    const header = JSON.stringify({ kinds: [...new Set([...kinds, kind])], lengths });
    const body = [...parts.values()].map((data) => Buffer.concat([data], padded(data.length)));
    const copy = [Buffer.from(`${header.padEnd(header.length | 7)}\n`), ...body];
    fs.writeFileSync(draft, Buffer.concat([...copy, ...copy]));
    fs.renameSync(draft, file);
    for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - fs.statSync(path).mtimeMs > STALE_MS) fs.rmSync(path);
    }
  } catch {
    // A sandbox may forbid the home folder. That only costs time.
  }
}
