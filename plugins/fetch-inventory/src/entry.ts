import type { Capability } from '@keelson/plugin-kit';

export type Kind = Capability['kind'];

/** What has to be there for a capability to work. It stays in memory: no packet, output or cache holds it. */
export interface Needs {
  program?: string;
  remote?: boolean;
  /** Names of environment variables. */
  variables?: string[];
  disabled?: boolean;
}

/** A capability as one file declares it. */
export interface Entry {
  kind: Kind;
  name: string;
  description?: string;
  needs?: Needs;
}

export type Found = Capability & { needs?: Needs };

/** What one source holds. */
export interface Reading {
  status: 'found' | 'empty' | 'absent' | 'unreadable';
  found: Found[];
  warnings: string[];
}

export function readingOf(found: Found[], warnings: string[]): Reading {
  return { status: found.length > 0 ? 'found' : warnings.length > 0 ? 'unreadable' : 'empty', found, warnings };
}

export const absent = (): Reading => ({ status: 'absent', found: [], warnings: [] });

export const withoutNeeds = ({ needs: _, ...capability }: Found): Capability => capability;

/** A run may remove one of these only when its intent says so. */
export const PRESERVED_KINDS: readonly Kind[] = ['hook', 'skill', 'mcp', 'permission', 'script'];
