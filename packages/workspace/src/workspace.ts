import { copyFileSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KeelsonError } from '@keelson/protocol';
import { decodeText } from './decode.ts';
import { sha256 } from './digest.ts';
import { uniqueSuffix, writeAtomically } from './files.ts';
import { type GitCall, runGit, runGitAsync, splitAtNul } from './git.ts';
import { messages } from './messages.ts';
import { privateFolder } from './paths.ts';
import { type Repository, repositoryAt } from './repository.ts';

export interface Change {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The old path of a renamed file. */
  from?: string;
  /** Blob ids, for `Workspace.text`. */
  before?: string;
  after?: string;
}

/** Both names of a renamed file. */
export const pathsOf = (changes: Change[]): string[] =>
  changes.flatMap(({ path, from }) => (from ? [from, path] : [path]));

export interface Status {
  head?: string;
  /** Paths that differ from HEAD, untracked files included. */
  dirty: string[];
}

/** An untracked file over this size is left out of tree hashes, which would otherwise store a copy of it. */
const MAX_UNTRACKED_BYTES = 20 * 1024 * 1024;
const IGNORED_WITHOUT_GIT = ['node_modules/', '.venv/', 'venv/', '__pycache__/', '.pytest_cache/', '/target/'];
const SUBMODULE_MODE = '160000';
const STATUSES: Record<string, Change['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** What lies between two hashes never changes, and each stage of a run asks for it again. */
const diffs = new Map<string, string[]>();
const MAX_DIFFS_KEPT = 2_000;
const MAX_DIFF_FIELDS_KEPT = 500;

/** How many fields stand before the path in each kind of `git status --porcelain=v2` record. */
const STATUS_FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };

const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    // A file stands where one of its folders was.
    return false;
  }
}

/**
 * A folder of files, seen through git. It uses an index and an object folder of its own, so the project's `.git`
 * is only ever read, and a project without one works the same way.
 */
export class Workspace {
  readonly root: string;
  /** The project whose history and ignore rules apply: `root`, unless this is a copy. */
  readonly project: string;

  constructor(root: string, project = root) {
    this.root = root;
    this.project = project;
  }

  get repository(): Repository | undefined {
    return repositoryAt(this.project);
  }

  /** Keelson's own objects. Their blobs and trees are what `snapshot` ids refer to. */
  get objects(): string {
    return join(this.#store(), 'objects');
  }

  /** Runs git on this folder. Objects that it writes go to Keelson's store. */
  git(args: string[], call: Pick<GitCall, 'env' | 'input' | 'accept'> = {}): Buffer {
    return runGit(args, this.#gitCall(call));
  }

  /** As `git`, for a caller that has other work to do meanwhile. */
  gitAsync(args: string[], call: Omit<GitCall, 'cwd' | 'scratch'> = {}): Promise<Buffer> {
    return runGitAsync(args, this.#gitCall(call));
  }

  #gitCall(call: Partial<GitCall>): GitCall {
    const scratch = this.#store();
    const { repository } = this;
    const env = {
      GIT_DIR: repository?.gitDir ?? this.#standInRepository(),
      GIT_WORK_TREE: this.root,
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      // Quoted, because the variable is a list and a path may hold its separator.
      ...(repository && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repository.commonDir, 'objects')) }),
      ...call.env,
    };
    return { ...call, env, cwd: this.root, scratch };
  }

  /** The hash of the files as they are now: tracked and untracked, but not ignored. */
  snapshot(): string {
    return this.#withIndex((git) => {
      const isSmallFile = (path: string): boolean => {
        const found = lstatSync(join(this.root, path), { throwIfNoEntry: false });
        return found !== undefined && !found.isDirectory() && found.size <= MAX_UNTRACKED_BYTES;
      };
      const tagged = splitAtNul(
        git(['ls-files', '-z', '-t', '--modified', '--deleted', '--others', '--exclude-standard']),
      );
      const tracked = tagged.filter((line) => !line.startsWith('?')).map((line) => line.slice(2));
      const untracked = tagged.filter((line) => line.startsWith('?')).map((line) => line.slice(2));
      // Git refuses to look at a tracked file whose folder has become a link.
      const links = [...new Set(tracked.flatMap(foldersOf))].filter((folder) => isLink(join(this.root, folder)));
      const gone = new Set(tracked.filter((path) => links.some((link) => path.startsWith(`${link}/`))));
      if (gone.size > 0) git(['update-index', '--force-remove', '-z', '--stdin'], [...gone].join('\0'));
      const paths = new Set([...tracked.filter((path) => !gone.has(path)), ...untracked.filter(isSmallFile)]);
      if (paths.size > 0)
        git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], [...paths].join('\0'));
      return git(['write-tree']).toString().trim();
    });
  }

  /** Every file that is there and not ignored. */
  files(): string[] {
    const listed = splitAtNul(this.git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
    return [...new Set(listed)].filter(
      (path) => lstatSync(join(this.root, path), { throwIfNoEntry: false })?.isDirectory() === false,
    );
  }

  /** The tree of a commit, branch or tag. */
  treeOf(ref: string): string {
    const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{tree}`];
    const tree = this.git(args, { accept: [0, 1] })
      .toString()
      .trim();
    if (!tree) throw new KeelsonError(messages.unknownRef({ ref, folder: this.project }));
    return tree;
  }

  changes(from: string, to: string): Change[] {
    if (from === to) return [];
    const key = `${this.project} ${from} ${to}`;
    const fields = diffs.get(key) ?? splitAtNul(this.git(['diff-tree', '-r', '-z', '--find-renames', from, to]));
    if (diffs.size >= MAX_DIFFS_KEPT) diffs.clear();
    if (fields.length <= MAX_DIFF_FIELDS_KEPT && /^[\da-f]{80,}$/.test(from + to)) diffs.set(key, fields);
    const changes: Change[] = [];
    for (let at = 0; at < fields.length; ) {
      const [oldMode, newMode, before = '', after = '', letter = ''] = (fields[at++] ?? '').slice(1).split(' ');
      const status = STATUSES[letter.charAt(0)] ?? 'modified';
      const oldPath = status === 'renamed' ? fields[at++] : undefined;
      changes.push({
        path: fields[at++] ?? '',
        status,
        ...(oldPath && { from: oldPath }),
        ...(status !== 'added' && oldMode !== SUBMODULE_MODE && { before }),
        ...(status !== 'deleted' && newMode !== SUBMODULE_MODE && { after }),
      });
    }
    return changes;
  }

  /** `tree`, but with the given paths as they are in `earlier`. */
  revert(tree: string, earlier: string, paths: ReadonlySet<string>): string {
    const fields = splitAtNul(this.git(['diff-tree', '-r', '-z', '--no-renames', earlier, tree]));
    const entries = fields.flatMap((path, at) => {
      const [mode, , blob] = (fields[at - 1] ?? '').slice(1).split(' ');
      return at % 2 === 1 && paths.has(path) ? `${mode} ${blob}\t${path}\0` : [];
    });
    if (entries.length === fields.length / 2) return earlier;
    const env = { GIT_INDEX_FILE: join(this.#store(), `index-${uniqueSuffix()}`) };
    const git = (args: string[], input?: string): Buffer =>
      this.git(['-c', 'core.splitIndex=false', ...args], { env, input });
    try {
      git(['read-tree', tree]);
      git(['update-index', '-z', '--index-info'], entries.join(''));
      return git(['write-tree']).toString().trim();
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** A blob's text. Undefined when it is binary. */
  text(blob: string): string | undefined {
    const text = decodeText(this.git(['cat-file', 'blob', blob]));
    return text.includes('\0') ? undefined : text;
  }

  /** The texts of many blobs, in one call. One that git lacks has no entry. */
  texts(blobs: string[]): Map<string, string> {
    const texts = new Map<string, string>();
    if (blobs.length === 0) return texts;
    const output = this.git(['cat-file', '--batch'], { input: `${blobs.join('\n')}\n` });
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf('\n', at) + 1;
      const [blob = '', , size] = output.toString('latin1', at, start - 1).split(' ');
      if (size) texts.set(blob, decodeText(output.subarray(start, start + Number(size))));
      at = size ? start + Number(size) + 1 : start;
    }
    return texts;
  }

  /** The change between two trees as a patch that `git apply` takes. */
  patch(from: string, to: string): Buffer {
    return this.git(['diff-tree', '-r', '-p', '--binary', '--full-index', from, to]);
  }

  /** One `git status`, of everything or of the given paths. */
  status(paths: string[] = []): Status {
    const args = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '-uall'];
    const status: Status = { dirty: [] };
    for (const record of splitAtNul(this.git(['--literal-pathspecs', ...args, '--', ...paths]))) {
      const fields = record.split(' ');
      const before = STATUS_FIELDS[record.charAt(0)];
      if (before) status.dirty.push(fields.slice(before).join(' '));
      else if (fields[1] === 'branch.oid' && fields[2] !== '(initial)') status.head = fields[2];
    }
    return status;
  }

  /** What is there and ignored. A folder that is ignored whole is one entry, ending in `/`. */
  ignoredEntries(): string[] {
    return splitAtNul(this.git(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']));
  }

  /** Those of `paths` that git ignores. They need not exist. */
  ignored(paths: string[]): string[] {
    // Status 128 is a path that git will not judge, such as one inside a submodule.
    return splitAtNul(this.git(['check-ignore', '-z', '--stdin'], { input: paths.join('\0'), accept: [0, 1, 128] }));
  }

  /** Works on a copy of an index, whose cached file times spare git from reading unchanged files. */
  #withIndex<Result>(work: (git: (args: string[], input?: string) => Buffer) => Result): Result {
    const own = this.repository && join(this.repository.gitDir, 'index');
    const kept = own && this.root === this.project ? undefined : this.#keptIndex();
    const source = [kept, own].find((path) => path && existsSync(path));
    // Beside the one that it replaces: a rename cannot cross from the project's disk to the temp folder's.
    const index = join(kept ? dirname(kept) : this.#store(), `index-${uniqueSuffix()}`);
    try {
      if (source) {
        // Git distrusts files that are as new as the index, so the copy must not look newer than it is.
        const { atime, mtimeMs } = statSync(source);
        copyFileSync(source, index);
        utimesSync(index, atime, new Date(mtimeMs - 1));
      }
      const settings = ['core.splitIndex=false', 'core.fsmonitor=false', 'core.safecrlf=false'].flatMap((s) => [
        '-c',
        s,
      ]);
      const result = work((args, input) => this.git([...settings, ...args], { env: { GIT_INDEX_FILE: index }, input }));
      if (kept && existsSync(index)) renameSync(index, kept);
      return result;
    } finally {
      rmSync(index, { force: true });
    }
  }

  /** A copy keeps its index in its own `.git`, so that it goes when the copy does. */
  #keptIndex(): string {
    const own = this.root === this.project ? undefined : repositoryAt(this.root);
    return own ? join(own.gitDir, 'keelson-index') : join(this.#store(), `index-${sha256(this.root).slice(0, 12)}`);
  }

  #store(): string {
    const store = join(privateFolder(this.project, 'state'), 'git');
    mkdirSync(join(store, 'objects'), { recursive: true });
    return store;
  }

  /** The least that git accepts as a repository, for a project that has none. HEAD comes last: it marks the whole. */
  #standInRepository(): string {
    const store = this.#store();
    if (!existsSync(join(store, 'HEAD'))) {
      mkdirSync(join(store, 'refs'), { recursive: true });
      writeAtomically(join(store, 'info', 'exclude'), `${IGNORED_WITHOUT_GIT.join('\n')}\n`);
      writeAtomically(join(store, 'HEAD'), 'ref: refs/heads/main\n');
    }
    return store;
  }
}
