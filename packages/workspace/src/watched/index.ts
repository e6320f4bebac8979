// For a process that lives long: a snapshot that looks only at what has changed since the last one.
import { join } from 'node:path';
import { SMALL_FILE_BYTES } from '../disk.ts';
import { entryAt } from '../entry.ts';
import { sensitivity } from '../file-kinds.ts';
import { Workspace } from '../workspace.ts';
import { versionAt } from '../write-journal.ts';
import { FolderWatch } from './folders.ts';
import { modeIn, store, withBlob } from './trees.ts';

const OWN_FOLDERS = ['.git', '.keelson/state', '.keelson/cache'];
/** These decide which files a tree holds, and how. */
const RULES = /(^|\/)\.git(ignore|attributes|modules)?$/;
const RULES_IN_GIT = ['config', 'info/exclude', 'info/attributes'];
const CONVERSIONS = ['filter', 'ident', 'working-tree-encoding'];
const MODES = { file: '100644', executable: '100755', link: '120000' };
const MAX_CHANGED = 20;
/** The system says nothing of a write through a memory map or a link from outside, or of the user's own git settings. */
const TRUSTED_MS = 60_000;

interface Watch {
  root: string;
  rules: string;
  /** Undefined when the project cannot be watched. */
  folders?: FolderWatch;
  /** The folders, and the files, that git has said it ignores. */
  skipped: string[];
  ignored: Set<string>;
  converted: Map<string, boolean>;
  latest?: { tree: string; index: string; lookedAt: number };
}

let watch: Watch | undefined;

function stampOf(path: string): string {
  const found = entryAt(path);
  return `${found?.ino} ${found?.size} ${found?.ctimeMs}`;
}

/** For one piece of work, which begins when this is made. Its `snapshot` may not see what that work itself writes. */
export class WatchedWorkspace extends Workspace {
  static async at(root: string): Promise<WatchedWorkspace> {
    // Between two of these, the event loop has read all that the system had to tell.
    await new Promise((next) => setImmediate(() => setImmediate(next)));
    return new WatchedWorkspace(root);
  }

  override get isWatched(): boolean {
    return watch?.root === this.root && !!watch.folders;
  }

  override snapshot(): string {
    const { repository, root } = this;
    if (!repository) return super.snapshot();
    const rules = RULES_IN_GIT.map((name) => stampOf(join(repository.commonDir, name))).join();
    const index = stampOf(join(repository.gitDir, 'index'));
    const [latest, changed] = [watch?.latest, watch?.folders?.take() ?? []];
    try {
      const isRecent = latest?.index === index && Date.now() - latest.lookedAt < TRUSTED_MS;
      const isSame = watch?.root === root && watch.rules === rules && !watch.folders?.isLost;
      if (!watch || !isSame || this.#changesFolders(changed, watch, latest?.index !== index)) {
        watch?.folders?.close();
        watch = { root, rules, ignored: new Set(), converted: new Map(), ...this.#watchFolders() };
      } else if (watch.folders && isRecent) {
        const patched = this.#patched(latest.tree, changed, watch);
        if (patched) return Object.assign(latest, { tree: patched }).tree;
      }
      watch.latest = { index, lookedAt: Date.now(), tree: super.snapshot() };
      return watch.latest.tree;
    } catch (error) {
      // The changes that were taken are in no tree.
      watch?.folders?.close();
      throw error;
    }
  }

  #watchFolders(): Pick<Watch, 'folders' | 'skipped'> {
    // Git also lists a folder that merely has nothing but ignored files.
    const listed = this.ignoredEntries().flatMap((entry) => (entry.endsWith('/') ? entry.slice(0, -1) : []));
    const skipped = listed.length > 0 ? this.ignored(listed) : [];
    try {
      return { skipped, folders: new FolderWatch(this.root, new Set([...OWN_FOLDERS, ...skipped])) };
    } catch {
      return { skipped };
    }
  }

  /** Whether other folders are now to be watched. */
  #changesFolders(changed: string[], { folders, skipped }: Watch, hasNewIndex: boolean): boolean {
    if (!folders) return false;
    if (changed.some((path) => RULES.test(path) || OWN_FOLDERS.includes(path) || folders.watches(path))) return true;
    const made = changed.filter((path) => entryAt(join(this.root, path))?.isDirectory());
    if (made.length > 0 && this.ignored(made).length < made.length) return true;
    skipped.push(...made.filter((path) => !skipped.includes(path)));
    // Git does not call a folder ignored once it tracks a file there.
    return hasNewIndex && skipped.length > 0 && this.ignored(skipped).length < skipped.length;
  }

  #areIgnored(files: string[], { ignored }: Watch): boolean {
    const unknown = files.filter((path) => !ignored.has(path));
    for (const path of unknown.length > 0 ? this.ignored(unknown) : []) ignored.add(path);
    return unknown.every((path) => ignored.has(path));
  }

  /** Undefined unless all that has changed is the content of a few plain files. */
  #patched(tree: string, changed: string[], watch: Watch): string | undefined {
    if (changed.length > MAX_CHANGED) return undefined;
    const added: string[] = [];
    let patched = tree;
    for (const path of changed) {
      const [mode, found] = [modeIn(this, tree, path), entryAt(join(this.root, path))];
      if (!mode && found && !found.isDirectory()) added.push(path);
      if (!mode) continue;
      const version = sensitivity(path) === 'secrets' ? undefined : versionAt(join(this.root, path), SMALL_FILE_BYTES);
      const isPlain = version && MODES[version.kind] === mode && !version.bytes.includes('\r');
      if (!isPlain || this.#isConverted(path, watch)) return undefined;
      patched = withBlob(this, patched, path, store(this, 'blob', version.bytes, tree));
    }
    return this.#areIgnored(added, watch) ? patched : undefined;
  }

  /** Whether git may store other bytes than the file has, leaving aside line ends. */
  #isConverted(path: string, { converted }: Watch): boolean {
    if (!converted.has(path)) {
      const said = this.ask(['check-attr', '-z', ...CONVERSIONS, '--', path]);
      converted.set(path, said.split('\0unspecified\0').length <= CONVERSIONS.length);
    }
    return converted.get(path) === true;
  }
}
