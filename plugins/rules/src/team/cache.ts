// The team's library as it was at the last sync, with this workspace's accepted changes on top. It needs no network.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from '@keelson/protocol';
import { LIBRARY, teamFolder } from '../library/places.ts';
import { Reader } from '../library/reader.ts';
import { normal } from '../library/resource.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import { outboxIn } from './outbox.ts';

export const cacheIn = (folder: string): string => join(folder, 'cache');

/** A remote that is itself a governed project keeps its library where any project does. */
export const prefixIn = (cache: string): string => (existsSync(join(cache, LIBRARY)) ? `${LIBRARY}/` : '');

export function syncedFiles(folder: string, warnings: Message[]): Map<string, string> {
  const cache = cacheIn(folder);
  const reader = new Reader(join(cache, prefixIn(cache)), warnings);
  const files = new Map<string, string>();
  for (const path of reader.list('')) {
    const text = reader.read(path);
    if (text !== undefined) files.set(path, normal(text));
  }
  return files;
}

export function teamFiles(setting: Setting, warnings: Message[]): Map<string, string> {
  const folder = teamFolder(setting);
  if (!folder) return new Map();
  if (!existsSync(join(folder, 'synced'))) warnings.push(messages.neverSynced());
  const files = syncedFiles(folder, warnings);
  for (const { path, after } of outboxIn(folder)
    .all()
    .flatMap((outgoing) => outgoing.files)) {
    if (after === null) files.delete(path);
    else files.set(path, after);
  }
  return files;
}
