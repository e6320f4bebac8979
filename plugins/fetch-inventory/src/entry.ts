import type { Capability } from '@keelson/contracts/fetch-inventory';
import type { Text } from '@keelson/plugin-kit';
import type { Table } from './formats/syntax.ts';

export type Kind = Capability['kind'];

/** What a config says of a capability besides its name. It stays in memory: no packet, output or cache holds it. */
export interface Needs {
  program?: string;
  remote?: boolean;
  /** Names of environment variables. */
  variables?: string[];
  disabled?: boolean;
  /** A server's whole entry, credentials included. */
  server?: Table;
  /** The folder of the plugin that brings it. */
  folder?: string;
  /** Tells apart two hooks or permissions that are shown by one name. */
  identity?: string;
}

/** A capability as one file declares it. */
export interface Entry {
  kind: Kind;
  name: string;
  description?: string;
  bytes?: number;
  needs?: Needs;
}

export type Found = Capability & { needs?: Needs };

/** What one source holds. */
export interface Reading {
  status: 'found' | 'empty' | 'absent' | 'unreadable';
  found: Found[];
  warnings: Text[];
  /** A checksum of the files that were read, for a folder. */
  revision?: number;
}

export function readingOf(found: Found[], warnings: Text[] = []): Reading {
  return { status: found.length > 0 ? 'found' : warnings.length > 0 ? 'unreadable' : 'empty', found, warnings };
}

export const absent = (): Reading => ({ status: 'absent', found: [], warnings: [] });

export function withoutNeeds(found: Found): Capability {
  if (!found.needs) return found;
  const { needs: _, ...capability } = found;
  return capability;
}

/** A run may remove one of these only when its intent says so. */
export const PRESERVED_KINDS: readonly Kind[] = ['hook', 'skill', 'mcp', 'permission', 'script'];
