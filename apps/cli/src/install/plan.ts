// Everything that `init` or `uninstall` would do, as plain data. Nothing is written here.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Project } from '@keelson/contracts/kernel';
import { sealOf } from '@keelson/plugin-kit/install';
import type { Text } from '@keelson/protocol';
import { pathWithin, readBytes, sha256 } from '@keelson/workspace';
import { blockIn, blockTarget } from './block.ts';
import { type PresentFile, presentFile, type Target } from './files.ts';
import { messages } from './messages.ts';
import { backupFolder, type Installation, installationFile, manifestFile, manifestOf, stored } from './records.ts';
import { sealedTarget } from './targets.ts';
import type { Write } from './transaction.ts';
import { withoutKeelson } from './without.ts';

const PRIVATE = 0o600;

export interface Change extends Write {
  own: boolean;
  /** The texts, for the diff. */
  from: string;
  to: string;
}

export class Plan {
  readonly changes: Change[] = [];
  readonly notes: Text[] = [];
  /** To be removed if they end up empty. */
  readonly folders = new Set<string>();
  readonly #records = new Map<string, Write>();
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Records are added before the files change and dropped after, so that a crash in between leaves nothing unaccounted for. */
  get writes(): Write[] {
    const records = [...this.#records.values()];
    return [...records.filter(({ after }) => after), ...this.changes, ...records.filter(({ after }) => !after)];
  }

  install(target: Target): void {
    const file = presentFile(this.#project.root, target.path);
    const text = target.edit(file.text, file.name);
    if (!target.own && blockIn(text, file.name)?.intact === false)
      this.notes.push(messages.blockEdited({ file: file.name }));
    if (text === file.text) return;

    const earlier = file.bytes && manifestOf(file.path);
    const original = (withoutKeelson(file, target, earlier) ?? file).text;
    const folders = earlier ? earlier.folders : ancestors(file.path).filter((folder) => !existsSync(folder));
    const manifest = { path: file.path, original: null, written: sha256(file.encode(text)), folders };
    const backup = original === undefined ? null : this.#backUp(file.encode(original));
    this.#store(manifestFile(file.path), stored({ ...manifest, original: backup }));
    this.#change(file, text, target);
  }

  /** `known` is how the file was installed. Without it, the file's own marks have to tell. */
  remove(path: string, known?: Target): void {
    const file = presentFile(this.#project.root, known?.path ?? path);
    const target = known ?? targetByMarks(file);
    const manifest = manifestOf(file.path);
    const rest = withoutKeelson(file, target ?? {}, manifest);
    this.forget(file.path);
    if (!rest || (manifest && sealOf(file.text)?.intact === false))
      this.notes.push(messages.leftBehind({ file: file.name }));
    if (!file.bytes || !rest || rest.text === file.text) return;

    if (!target?.own) this.#backUp(file.bytes);
    const { root, userHome } = this.#project;
    const inner = (folder: string): boolean => !!(pathWithin(root, folder) ?? pathWithin(userHome, folder));
    for (const folder of manifest?.folders ?? ancestors(file.path).filter(inner)) this.folders.add(folder);
    this.#change(file, rest.text, target);
  }

  forget(path: string): void {
    this.#store(manifestFile(path), undefined);
  }

  record(place: string, installation: Omit<Installation, 'place'> | undefined): void {
    this.#store(installationFile(place), installation && stored({ ...installation, place }));
  }

  #change({ path, name, bytes, text, encode }: PresentFile, to: string | undefined, target: Target | undefined): void {
    const after = to === undefined ? undefined : encode(to);
    this.changes.push({
      path,
      name,
      before: bytes,
      after,
      mode: target?.mode,
      own: !!target?.own,
      from: text,
      to: to ?? '',
    });
  }

  #backUp(bytes: Buffer): string {
    const path = join(backupFolder(), sha256(bytes));
    this.#store(path, bytes);
    return path;
  }

  #store(path: string, after: Buffer | undefined): void {
    const before = readBytes(path);
    const isSame = before && after ? before.equals(after) : before === after;
    if (!isSame) this.#records.set(path, { path, name: path, before, after, mode: PRIVATE });
  }
}

function targetByMarks({ path, name, text }: PresentFile): Target | undefined {
  if (sealOf(text)) return sealedTarget({ path, text });
  const block = blockIn(text, name);
  return block && blockTarget(path, block.intact ? block.body : '');
}

function ancestors(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestors(parent)];
}
