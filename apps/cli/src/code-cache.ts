// The scripts that one kind of call loads, each with V8's compiled code. They are kept under KEELSON_HOME: a cloned
// project must never be able to bring its own.
import type { Script } from 'node:vm';
import { keelsonHome } from './homes.ts';
import { builtIn } from './node.ts';

const fs = builtIn<typeof import('node:fs')>('node:fs');
const { dirname, join, sep } = builtIn<typeof import('node:path')>('node:path');

export const CACHE_ENDING = '.v2';
const STALE_MS = 30 * 24 * 3600 * 1000;
const LENGTH_DIGITS = 8;
/**
 * V8 crashes on damaged code, and a checksum would take as long as the cache saves. So a file gets this time, in
 * seconds, once it is whole on the disk, and whatever writes to it later takes that away.
 */
const SEALED_AT = 1_000_000_000;

export interface CachedScript {
  source: string;
  code?: Buffer;
}

interface Header {
  /** The kinds of call whose functions it holds. */
  kinds: string[];
  places: Record<string, [start: number, codeBytes: number, sourceBytes: number]>;
}

export interface CodeCache extends Header {
  file: string;
  /** The open file, and where its scripts begin. */
  body?: { descriptor: number; start: number };
}

function bytesAt(descriptor: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, start));
}

/** The file holds the length of its header, that header in JSON, and then each script's code and source. */
export function openCache(name: string): CodeCache {
  // V8 rejects code that was made under other flags.
  const made = `${process.version}-${process.arch}-${process.execArgv.length}`;
  const file = [keelsonHome(), 'cache', 'code', `${name}-${made}${CACHE_ENDING}`].join(sep);
  try {
    const descriptor = fs.openSync(file, 'r');
    if (fs.fstatSync(descriptor).mtimeMs === SEALED_AT * 1000) {
      const length = Number(bytesAt(descriptor, 0, LENGTH_DIGITS).toString());
      const header: Header = JSON.parse(bytesAt(descriptor, LENGTH_DIGITS, length).toString());
      return { ...header, file, body: { descriptor, start: LENGTH_DIGITS + length } };
    }
    fs.closeSync(descriptor);
  } catch {
    // As good as none.
  }
  return { file, kinds: [], places: {} };
}

export function scriptIn({ body, places }: CodeCache, name: string): Required<CachedScript> | undefined {
  const place = places[name];
  if (!place || !body) return undefined;
  const { 0: start, 1: codeBytes, 2: sourceBytes } = place;
  const bytes = bytesAt(body.descriptor, body.start + start, codeBytes + sourceBytes);
  if (bytes.length < codeBytes + sourceBytes) return undefined;
  return { code: bytes.subarray(0, codeBytes), source: bytes.toString('latin1', codeBytes) };
}

export function saveCache(cache: CodeCache, kind: string, run: Map<string, { source: string; script: Script }>): void {
  const [folder, draft] = [dirname(cache.file), `${cache.file}.${process.pid}`];
  try {
    const header: Header = { kinds: [...new Set([...cache.kinds, kind])], places: {} };
    let start = 0;
    const body = [...new Set([...run.keys(), ...Object.keys(cache.places)])].flatMap((name) => {
      const ran = run.get(name);
      const kept = ran ? { source: ran.source, code: ran.script.createCachedData() } : scriptIn(cache, name);
      if (!kept) return [];
      header.places[name] = [start, kept.code.length, kept.source.length];
      start += kept.code.length + kept.source.length;
      return [kept.code, Buffer.from(kept.source, 'latin1')];
    });
    const json = JSON.stringify(header);
    // Windows does not rename over an open file.
    if (cache.body) fs.closeSync(cache.body.descriptor);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const descriptor = fs.openSync(draft, 'w');
    fs.writeFileSync(
      descriptor,
      Buffer.concat([Buffer.from(String(json.length).padStart(LENGTH_DIGITS) + json), ...body]),
    );
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
    fs.utimesSync(draft, SEALED_AT, SEALED_AT);
    fs.renameSync(draft, cache.file);
    for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - fs.statSync(path).ctimeMs > STALE_MS) fs.rmSync(path);
    }
  } catch {
    // A sandbox may forbid the home folder. That only costs time.
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}
