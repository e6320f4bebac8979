import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errnoOf } from '@keelson/protocol';
import { leadsOut, requireInside } from './boundary.ts';
import { decodeText } from './decode.ts';
import { redact, redactedJson } from './secrets.ts';

/** Undefined when there is no such file, or it lies behind a link that is not trusted. Any other failure throws. */
export function readBytes(path: string): Buffer | undefined {
  try {
    return leadsOut(path) ? undefined : readFileSync(path);
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return undefined;
    // A host's sandbox mounts a device that cannot be opened over names that the project does not have.
    if (errnoOf(error) === 'EACCES' && existsSync(path) && statSync(path).isCharacterDevice()) return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && decodeText(bytes);
}

/** For files that Keelson can make again: one that is missing, damaged or of another version is undefined. */
export function readVersioned<Value>(path: string, version: number): Value | undefined {
  try {
    const value = JSON.parse(readFileSync(path, 'utf8'));
    return value.v === version ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Differs between processes and between calls. Not for secrets. */
export const uniqueSuffix = (): string => `${process.pid}-${Math.random().toString(36).slice(2, 10)}`;

const RECORD = /[\\/]\.keelson[\\/](state|exec-spool)[\\/].*\.(json|log)$/;

/** Bytes are a copy of somebody's file, and so is text outside Keelson's state. Neither is ever altered. */
function withoutSecrets(path: string, content: string | Uint8Array): string | Uint8Array {
  if (typeof content !== 'string' || !RECORD.test(path)) return content;
  if (path.endsWith('.log')) return redact(content);
  const value: unknown = JSON.parse(content);
  const redacted = redactedJson(value);
  return redacted === JSON.stringify(value) ? content : redacted;
}

/** A reader sees the old content or the new, never a part. A record in Keelson's state loses its secrets on the way. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  requireInside(path);
  const draft = `${path}.${uniqueSuffix()}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, withoutSecrets(path, content), { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
