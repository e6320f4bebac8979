// What `init` has done, kept under KEELSON_HOME: a manifest for each file, and a record of each installation.
import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Scope } from '@keelson/contracts/kernel';
import { KeelsonError } from '@keelson/protocol';
import { readText, readVersioned, sha256 } from '@keelson/workspace';
import { keelsonHome } from '../homes.ts';
import { messages } from './messages.ts';

const VERSION = 1;

export interface FileManifest {
  path: string;
  /** A copy of the file without Keelson's part, or null when it would not exist. */
  original: string | null;
  /** The hash of what Keelson wrote last. */
  written: string;
  /** Those that were created for it. */
  folders?: string[];
}

export interface Installation {
  /** A project's folder, `global` or `marketplace`. */
  place: string;
  /** The project in which `init` was run. */
  from: string;
  hosts: string[];
  /** The user named the hosts, so an update adds no other. */
  chosen: boolean;
  assets: Scope | 'none';
  /** Real paths. Installations share some, which stay until the last of them is removed. */
  files: string[];
}

const manifestFolder = (): string => join(keelsonHome(), 'installs');
const installationFolder = (): string => join(keelsonHome(), 'installations');
const fileIn = (folder: string, key: string): string => join(folder, `${sha256(key).slice(0, 24)}.json`);

export const backupFolder = (): string => join(keelsonHome(), 'backups');
export const manifestFile = (path: string): string => fileIn(manifestFolder(), path);
export const installationFile = (place: string): string => fileIn(installationFolder(), place);
export const stored = (record: FileManifest | Installation): Buffer =>
  Buffer.from(JSON.stringify({ v: VERSION, ...record }));

/** A damaged record counts as none: Keelson's part of a file can still be told by its own marks. */
function read<Record>(file: string): Record | undefined {
  const record = readVersioned<Record>(file, VERSION);
  if (!record && Number(/^\{"v":(\d+)/.exec(readText(file) ?? '')?.[1]) > VERSION) {
    throw new KeelsonError(messages.newerRecord({ file }));
  }
  return record;
}

const readAll = <Record>(folder: string): Record[] =>
  existsSync(folder) ? readdirSync(folder).flatMap((name) => read<Record>(join(folder, name)) ?? []) : [];

export const manifestOf = (path: string): FileManifest | undefined => read(manifestFile(path));
export const installationAt = (place: string): Installation | undefined => read(installationFile(place));

/** Of files that still exist. */
export const allManifests = (): FileManifest[] =>
  readAll<FileManifest>(manifestFolder()).filter(({ path }) => existsSync(path));

/** A project that has been deleted needs nothing any more. */
export const otherInstallations = (place: string): Installation[] =>
  readAll<Installation>(installationFolder()).filter(
    (other) => other.place !== place && (!isAbsolute(other.place) || existsSync(other.place)),
  );
