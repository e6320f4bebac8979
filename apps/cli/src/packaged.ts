// Keelson's own plugins that come as packages: the optional ones, and newer versions of the bundled ones.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Not installed with Keelson, for the size of their dependencies. Each has the commands that it adds. */
export const OPTIONAL: Record<string, string[]> = { 'dispatch-bullmq': ['worker'], telemetry: [] };

export const isOptional = (name: string): boolean => Object.hasOwn(OPTIONAL, name);

export const packageOf = (name: string): string => `@keelson/plugin-${name}`;

export const nameOf = (packageName: string): string => packageName.replace(/^@keelson\/plugin-/, '');

/** The names of the `@keelson/plugin-*` packages that the project has installed. */
export function installedIn(root: string): string[] {
  const scope = join(root, 'node_modules', '@keelson');
  return existsSync(scope) ? readdirSync(scope).flatMap((name) => /^plugin-(.+)/.exec(name)?.[1] ?? []) : [];
}
