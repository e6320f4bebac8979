// A copy of the project that lanes use in turn. Moving it to another tree costs far less than making a new one.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { LaneResult } from '@keelson/contracts/dispatch';
import { KeelsonError } from '@keelson/plugin-kit';
import {
  addIgnored,
  checkOut,
  copyInstalled,
  copyOf,
  INSTALLED,
  pathWithin,
  readVersioned,
  redactOutput,
  rootIn,
  runCommand,
  stampOf,
  Workspace,
  writeAtomically,
} from '@keelson/workspace';
import { messages } from '../messages.ts';
import { isManifest, isWorthSaying, tailOf, withoutCaches } from './leftovers.ts';
import { readTraits, setAside, traitsWritten } from './unhashed.ts';

export interface SlotSetting {
  original: Workspace;
  folder: string;
  /** The tree that the original's dependencies are installed for. Undefined when it has none installed. */
  installedFor?: string;
  setup?: string;
  /** Where what no tree holds of the workers' files is kept. */
  runFolder?: string;
}

/** The user of a slot who works on the whole result. */
export const WHOLE = '';

const AT_WORK = 'at-work.json';
const SETUP_LIMIT_MS = 1_800_000;

export class Slot {
  readonly workspace: Workspace;
  readonly #setting: SlotSetting;
  /** The lane whose ignored files are here. */
  user: string | undefined;
  /** The tree that the files hold, while that is certain, and the one that `git status` is clean for. */
  #present: string | undefined;
  #checkedOut: string;
  #installedFor: string | undefined;
  /** Each ignored entry that belongs here, as it should be. */
  #stamps = new Map<string, string>();
  /** What the last worker did to ignored entries, while nothing else has run. Finding that out reads every file's time. */
  #left: { added: string[]; spoilt: string[] } | undefined;
  readonly #ready: Promise<void>;

  /** The project's files are there at once. Its dependencies follow in the background. */
  constructor(setting: SlotSetting, tree: string) {
    const { original, folder, installedFor } = setting;
    const written = setting.runFolder ? readTraits(setting.runFolder) : undefined;
    const { workspace, installed } = copyOf(original, tree, {
      holder: folder,
      withoutInstalled: true,
      written: (path) => written?.get(path),
    });
    this.workspace = workspace;
    this.#setting = setting;
    this.#present = tree;
    this.#checkedOut = tree;
    this.#installedFor = installedFor;
    this.#ready = this.#copyIn(installed).then(() => this.#stamp());
    this.#ready.catch(() => {});
  }

  /** Resolves once nothing is being written here any more. */
  idle(): Promise<void> {
    return this.#ready.catch(() => {});
  }

  /** Makes the copy hold `tree` for a worker. If this process is killed, the work so far will be kept in `patch`. */
  async enter(tree: string, user: string, patch: string, signal: AbortSignal): Promise<void> {
    await this.#prepare(tree, user, signal);
    writeAtomically(join(this.#setting.folder, AT_WORK), JSON.stringify({ v: 1, from: tree, patch }));
  }

  /** What the worker has left. With `usedAgain`, a check is still to run here. */
  leave(usedAgain: boolean): Pick<LaneResult, 'tree' | 'ignored' | 'installed' | 'traits'> {
    const tree = withoutCaches(this.workspace, this.#checkedOut);
    this.#present = usedAgain ? undefined : tree;
    rmSync(join(this.#setting.folder, AT_WORK), { force: true });
    const [added, spoilt] = [this.#added(), this.#changed(isInstalled)];
    const ignored = [...added, ...this.#changed((entry) => !isInstalled(entry))].filter(isWorthSaying);
    const { runFolder } = this.#setting;
    if (runFolder) setAside(runFolder, this.workspace, ignored);
    this.#left = usedAgain ? undefined : { added, spoilt };
    const installed = spoilt.length > 0 && this.#manifestsDiffer(this.#installedFor, tree) ? [] : spoilt;
    return { tree, installed, ignored, traits: traitsWritten(this.workspace, this.#checkedOut, tree) };
  }

  /** Makes the copy hold `tree` for checks, which must not pass thanks to an edited dependency or a file that is not applied. */
  async settle(tree: string, signal: AbortSignal): Promise<void> {
    await this.#ready;
    if (this.user === WHOLE) {
      this.#remove((this.#left?.added ?? this.#added()).filter((entry) => !isInstalled(entry)));
      const isInstalledAnew = this.#manifestsDiffer(this.#installedFor, tree);
      await this.#restore([
        ...(isInstalledAnew ? [] : this.#spoilt()),
        ...this.#changed((entry) => !isInstalled(entry)),
      ]);
    }
    await this.#prepare(tree, WHOLE, signal);
  }

  /** Makes the files that git sees be `tree`. */
  show(tree: string): void {
    if (this.#present !== tree || this.#checkedOut !== tree) this.#checkOut(tree, this.#present);
    this.#checkedOut = tree;
    this.#present = undefined;
  }

  #checkOut(tree: string, known?: string): void {
    const { runFolder } = this.#setting;
    const traits = runFolder ? readTraits(runFolder) : undefined;
    checkOut(this.workspace, tree, known, (path) => traits?.get(path));
  }

  #remove(entries: string[]): void {
    for (const entry of entries) rmSync(join(this.workspace.root, entry), { recursive: true, force: true });
  }

  async #prepare(tree: string, user: string, signal: AbortSignal): Promise<void> {
    await this.#ready;
    const changesHands = this.user !== undefined && this.user !== user;
    // Before the tree moves, since the next one may ignore other files.
    if (changesHands) this.#remove(this.#left?.added ?? this.#added());
    this.show(tree);
    if (changesHands) await this.#restore([...this.#spoilt(), ...this.#changed((entry) => !isInstalled(entry))]);
    this.user = user;
    this.#left = undefined;
    await this.#install(tree, signal);
  }

  async #restore(entries: string[]): Promise<void> {
    if (entries.length === 0) return;
    const { original, installedFor } = this.#setting;
    this.#remove(entries);
    // The worker may have stopped git from ignoring one of them.
    this.#present = undefined;
    await this.#copyIn(addIgnored(original, this.workspace.root, entries));
    for (const entry of entries) this.#stamps.set(entry, stampOf(join(this.workspace.root, entry)));
    if (entries.some(isInstalled)) this.#installedFor = installedFor;
  }

  async #install(tree: string, signal: AbortSignal): Promise<void> {
    const { setup: command, folder } = this.#setting;
    if (!command || (this.#installedFor && !this.#manifestsDiffer(this.#installedFor, tree))) return;
    const outputFile = join(folder, 'setup.log');
    const { exitCode } = await runCommand(this.workspace, { command, outputFile, signal, timeoutMs: SETUP_LIMIT_MS });
    signal.throwIfAborted();
    if (exitCode !== 0) throw new KeelsonError(messages.setupFailed({ command, output: tailOf(outputFile) }));
    this.#checkOut(tree);
    this.#installedFor = tree;
    this.#stamp();
  }

  async #copyIn(installed: string[]): Promise<void> {
    for (const path of installed) await copyInstalled(this.#setting.original.root, this.workspace.root, path);
  }

  #manifestsDiffer(from: string | undefined, to: string): boolean {
    // Without anything installed, the answer changes nothing and is not worth a call to git.
    if (!from || (!this.#setting.setup && ![...this.#stamps.keys()].some(isInstalled))) return false;
    return this.workspace.changes(from, to).some(({ path }) => isManifest(path));
  }

  #ignored(): string[] {
    const entries = [...this.workspace.ignoredEntries(), ...this.workspace.nestedRepositories()];
    return entries.filter(
      (entry) => !entries.some((top) => top !== entry && top.endsWith('/') && entry.startsWith(top)),
    );
  }

  #stamp(): void {
    this.#stamps = new Map(this.#ignored().map((entry) => [entry, stampOf(join(this.workspace.root, entry))]));
  }

  #added(): string[] {
    const known = [...this.#stamps.keys()];
    // Git lists a folder in place of its entries, or the reverse, as tracked files come and go in it.
    const isRelated = (a: string, b: string): boolean => a === b || (b.endsWith('/') && a.startsWith(b));
    return this.#ignored().filter(
      (entry) => !known.some((other) => isRelated(entry, other) || isRelated(other, entry)),
    );
  }

  #changed(among: (entry: string) => boolean): string[] {
    const differs = (entry: string): boolean => stampOf(join(this.workspace.root, entry)) !== this.#stamps.get(entry);
    return [...this.#stamps.keys()].filter((entry) => among(entry) && differs(entry));
  }

  #spoilt(): string[] {
    return this.#left?.spoilt ?? this.#changed(isInstalled);
  }
}

const isInstalled = (entry: string): boolean => INSTALLED.has(basename(entry));

/** Keeps what workers had done in a holder's slots when their coordinator was killed. */
export function salvage(original: Workspace, holder: string): void {
  for (const name of existsSync(holder) ? readdirSync(holder) : []) {
    const work = readVersioned<{ from: string; patch: string }>(join(holder, name, AT_WORK), 1);
    const root = rootIn(join(holder, name), original);
    if (!work || !existsSync(root) || pathWithin(original.project, work.patch) === undefined) continue;
    redactOutput(work.patch.replace(/\.patch$/, '.log'), '');
    const copy = new Workspace(root, original.project);
    const tree = withoutCaches(copy, work.from);
    if (tree === work.from) continue;
    mkdirSync(dirname(work.patch), { recursive: true });
    writeFileSync(work.patch, copy.patch(work.from, tree));
  }
}
