import { statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, KeelsonError, type Mode } from '@keelson/protocol';
import { readText } from '@keelson/workspace';
import { messages } from './messages.ts';

export const CONFIG_FILE = '.keelson/config.jsonc';
export const CONFIG_VERSION = 1;
const MAX_BYTES = 1024 * 1024;

export type Preset = 'trial' | 'minimal' | 'review-only' | 'strict';

export interface Config {
  preset?: Preset;
  mode?: Mode;
  failClosed?: boolean;
  language?: string;
  checks?: string[];
  /** By name or path: on, off, or on with these options. */
  plugins?: Record<string, boolean | Record<string, unknown>>;
}

/** Empty when there is no config. */
export function readConfigText(root: string): string {
  const path = join(root, CONFIG_FILE);
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size <= MAX_BYTES) return size === 0 ? '' : (readText(path) ?? '');
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file: CONFIG_FILE, cause: causeOf(error) }));
  }
  throw new KeelsonError(messages.tooLarge({ file: CONFIG_FILE, limit: '1 MB' }));
}
