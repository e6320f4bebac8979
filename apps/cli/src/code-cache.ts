// V8's compiled code for a bundle, kept under KEELSON_HOME: a cloned project must never be able to bring its own.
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
  data?: Buffer;
}

/** The file is a line of JSON, then V8's data. V8 does not check its data for damage, so the length is checked. */
export function readCache(name: string): CodeCache {
  // V8 rejects data that was made under other flags.
  const file = join(
    keelsonHome(),
    'cache',
    'code',
    `${name}-${process.version}-${process.arch}-${process.execArgv.length}`,
  );
  try {
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf(0x0a) + 1;
    const { kinds, length } = JSON.parse(bytes.toString('utf8', 0, start));
    return bytes.length - start === length ? { file, kinds, data: bytes.subarray(start) } : { file, kinds: [] };
  } catch {
    return { file, kinds: [] };
  }
}

export function saveCache({ file, kinds }: CodeCache, kind: string, script: Script): void {
  const [folder, draft] = [dirname(file), `${file}.${process.pid}`];
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const data = script.createCachedData();
    const header = JSON.stringify({ kinds: [...kinds, kind], length: data.length });
    // V8 copies data that does not start on a word.
    fs.writeFileSync(draft, Buffer.concat([Buffer.from(`${header.padEnd(header.length | 7)}\n`), data]));
    fs.renameSync(draft, file);
    for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - fs.statSync(path).mtimeMs > STALE_MS) fs.rmSync(path);
    }
  } catch {
    // A sandbox may forbid the home folder. That only costs time.
  }
}
