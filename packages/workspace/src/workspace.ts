import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { KeelsonError } from '@keelson/protocol';
import { decodeText } from './decode.ts';
import { sha256 } from './digest.ts';
import { entryAt } from './entry.ts';
import { readText, readVersioned, uniqueSuffix, writeAtomically } from './files.ts';
import { asBytes, asText, type GitCall, runGit, runGitAsync, splitAtNul } from './git.ts';
import { messages } from './messages.ts';
import { pathWithin, privateFolder, realPath, refuseHome } from './paths.ts';
import { headIn, type Repository, repositoryAt, sharedGitFolder, usesSha256 } from './repository.ts';
import { type IndexGit, treeOfFiles } from './snapshot.ts';
import { readStandIns } from './stand-ins.ts';

export interface Change {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The old path of a renamed file. */
  from?: string;
  /** Blob ids, for `Workspace.text`. */
  before?: string;
  after?: string;
  /** For a submodule that both trees have: its commit in each. */
  commits?: [before: string, after: string];
}

/** Both names of a renamed file. */
export const pathsOf = (changes: Change[]): string[] =>
  changes.flatMap(({ path, from }) => (from ? [from, path] : [path]));

export interface Status {
  head?: string;
  /** Paths that differ from HEAD, untracked files included. */
  dirty: string[];
}

const IGNORED_WITHOUT_GIT = ['node_modules/', '.venv/', 'venv/', '__pycache__/', '.pytest_cache/', '/target/'];
const OWNER_ONLY = process.platform === 'win32' ? [] : ['-c', 'core.sharedRepository=0600'];
const INNER_VERSION = 1;
const SUBMODULE_MODE = '160000';
const STATUSES: Record<string, Change['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** What lies between two hashes never changes, and each stage of a run asks for it again. */
const diffs = new Map<string, string[]>();
const MAX_DIFFS_KEPT = 2_000;
const MAX_DIFF_FIELDS_KEPT = 500;

/** Rises when any workspace meets a repository, which those above it must then borrow from too. */
let innerChanges = 0;

/** By blob. Several plugins read the files of one change. */
const texts = new Map<string, string>();
const MAX_CHARACTERS_KEPT = 8_000_000;
let charactersKept = 0;

function keepText(blob: string, text: string): string {
  if (charactersKept + text.length > MAX_CHARACTERS_KEPT) {
    texts.clear();
    charactersKept = 0;
  }
  if (text.length <= MAX_CHARACTERS_KEPT && /^[\da-f]{40,}$/.test(blob)) {
    texts.set(blob, text);
    charactersKept += text.length;
  }
  return text;
}

/** How many fields stand before the path in each kind of `git status --porcelain=v2` record. */
const STATUS_FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };

/** The index is Keelson's own, so neither the project's hooks nor its shortcuts apply to it. */
const INDEX_SETTINGS = ['splitIndex=false', 'fsmonitor=false', 'safecrlf=false', 'ignoreStat=false'];

/**
 * A folder of files, seen through git. It uses an index and an object folder of its own, so the project's `.git`
 * is only ever read, and a project without one works the same way.
 */
export class Workspace {
  readonly root: string;
  /** The project whose history and ignore rules apply: `root`, unless this is a copy. */
  readonly project: string;
  /** The outermost project, whose store a submodule shares. */
  readonly #top: string;
  #innerStores: { asOf: number; stores: string[] } | undefined;
  #passingStore: string | undefined;

  constructor(root: string, project = root, top = project) {
    this.root = root;
    this.project = project;
    this.#top = top;
  }

  get isCopy(): boolean {
    return this.root !== this.project;
  }

  /** Whether `snapshot` goes by the system's word on what has changed, which leaves out a few kinds of write. */
  get isWatched(): boolean {
    return false;
  }

  /** The commit that the project has checked out. */
  get head(): string | undefined {
    const { repository } = this;
    if (!repository) return undefined;
    return headIn(repository) ?? (this.ask(['rev-parse', '-q', '--verify', 'HEAD'], { accept: [0, 1] }) || undefined);
  }

  /** Undefined unless the project has a repository checked out at `path`. */
  submodule(path: string): Workspace | undefined {
    const project = join(this.project, path);
    const isInside = pathWithin(realPath(this.project), realPath(project));
    return isInside && repositoryAt(project) ? new Workspace(join(this.root, path), project, this.#top) : undefined;
  }

  /** Another worktree of the project is none: its work counts once it is merged. Nor is one whose hashes no tree here can hold. */
  isSeparateRepository(path: string): boolean {
    const [inner, own] = [sharedGitFolder(join(this.project, path)), this.repository?.commonDir];
    return !!inner && (!own || realPath(inner) !== realPath(own)) && usesSha256(inner) === (!!own && usesSha256(own));
  }

  /** The repositories inside the project that it declares as submodules, or that a snapshot has met. */
  get innerRepositories(): string[] {
    const modules = readText(join(this.project, '.gitmodules')) ?? '';
    const declared = [...modules.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map(([, path = '']) => path);
    const met = readVersioned<{ paths: string[] }>(this.#innerFile, INNER_VERSION)?.paths ?? [];
    return [...new Set([...declared, ...met])];
  }

  /** Lets git read the objects of these repositories inside the project, from now on. */
  borrowFrom(paths: string[]): void {
    const known = paths.length > 0 ? this.innerRepositories : [];
    if (paths.every((path) => known.includes(path))) return;
    const present = [...new Set([...known, ...paths])].filter((path) => this.submodule(path));
    writeAtomically(this.#innerFile, JSON.stringify({ v: INNER_VERSION, paths: present }), 0o600);
    innerChanges++;
  }

  get #innerFile(): string {
    return join(this.#top, '.keelson', 'state', 'git', `inner-${sha256(this.project).slice(0, 12)}`);
  }

  /** The object folders of the project and of the repositories inside it. */
  get borrowedStores(): string[] {
    if (this.#innerStores?.asOf !== innerChanges) {
      const stores = this.innerRepositories.flatMap((path) => this.submodule(path)?.borrowedStores ?? []);
      this.#innerStores = { asOf: innerChanges, stores };
    }
    const { repository } = this;
    return [...(repository ? [join(repository.commonDir, 'objects')] : []), ...this.#innerStores.stores];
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
    return runGit([...OWNER_ONLY, ...args], this.#gitCall(call));
  }

  /** As `git`, for an answer of a line or a few. */
  ask(args: string[], call: Pick<GitCall, 'env' | 'input' | 'accept'> = {}): string {
    return this.git(args, call).toString().trim();
  }

  /** As `git`, for a caller that has other work to do meanwhile. */
  gitAsync(args: string[], call: Omit<GitCall, 'cwd' | 'scratch'> = {}): Promise<Buffer> {
    return runGitAsync([...OWNER_ONLY, ...args], this.#gitCall(call));
  }

  #gitCall(call: Partial<GitCall>): GitCall {
    const scratch = this.#store();
    const { repository } = this;
    const env = {
      GIT_DIR: repository?.gitDir ?? this.#standInRepository(),
      GIT_WORK_TREE: this.root,
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      // Quoted, because the variable is a list and a path may hold its separator.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: this.borrowedStores.map((store) => JSON.stringify(store)).join(delimiter),
      ...call.env,
    };
    return { ...call, env, cwd: this.root, project: this.project, scratch };
  }

  /** The hash of the files as they are now: tracked and untracked, but not ignored. */
  snapshot(): string {
    refuseHome(this.#top);
    return this.#withIndex((git) => treeOfFiles(this, git));
  }

  /** The submodules of a tree, each with its commit. */
  submodulesIn(tree: string): { path: string; commit: string }[] {
    const listed = this.git(['ls-tree', '-r', '-d', '-z', tree]).toString();
    return [...listed.matchAll(/(?<=^|\0)160000 commit (\w+)\t([^\0]+)/g)].flatMap(([, commit = '', path = '']) =>
      this.submodule(path)?.has(commit) ? { path, commit } : [],
    );
  }

  /** `tree`, with the files of each submodule in place of its commit. */
  flattened(tree: string): string {
    const declared = this.innerRepositories.length > 0 ? this.submodulesIn(tree) : [];
    const submodules = declared.filter(({ commit }) => this.has(commit));
    if (submodules.length === 0) return tree;
    return this.#edited(tree, (git) => {
      for (const { path, commit } of submodules) {
        git(['update-index', '--force-remove', '--', path]);
        git(['read-tree', `--prefix=${path}/`, this.submodule(path)?.flattened(commit) ?? commit]);
      }
    });
  }

  has(object: string): boolean {
    return this.ask(['cat-file', '-t', object], { accept: [0, 128] }) !== '';
  }

  /** Every file that is there and not ignored. */
  files(): string[] {
    refuseHome(this.#top);
    const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
    const listed = splitAtNul(this.#withoutTrace(() => this.git(args)));
    return [...new Set(listed)].filter((path) => entryAt(join(this.root, path))?.isDirectory() === false);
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
        ...(oldMode === SUBMODULE_MODE && newMode === SUBMODULE_MODE && { commits: [before, after] }),
      });
    }
    return changes;
  }

  /** As `changes`, with each changed file of a submodule in place of the submodule. */
  fileChanges(from: string, to: string): Change[] {
    const isFile = ({ before, after }: Change): boolean => !!(before || after);
    const changes = this.changes(from, to);
    return changes.every(isFile) ? changes : this.changes(this.flattened(from), this.flattened(to)).filter(isFile);
  }

  /** `changes`, and the files that changed in each submodule. One that moved to a commit of its remote holds other people's work. */
  withInnerFiles(changes: Change[]): Change[] {
    return changes.flatMap((change) => {
      const { path, commits } = change;
      const inner = commits && this.submodule(path);
      if (!inner || !commits.every((commit) => inner.has(commit))) return change;
      if (!inner.ask(['rev-list', '-1', commits[1], '--not', '--remotes'])) return change;
      const files = inner.withInnerFiles(inner.changes(...commits));
      const within = (each: Change): Change => ({
        ...each,
        path: `${path}/${each.path}`,
        ...(each.from && { from: `${path}/${each.from}` }),
      });
      return [change, ...files.map(within)];
    });
  }

  /** `tree`, but with the given paths as they are in `earlier`. */
  revert(tree: string, earlier: string, paths: ReadonlySet<string>): string {
    if (tree === earlier || paths.size === 0) return tree;
    const raw = this.git(['diff-tree', '-r', '-z', '--no-renames', earlier, tree]).toString('latin1');
    const differences = [...raw.matchAll(/:(\d+) \d+ (\w+) \w+ \w\0([^\0]+)\0/g)];
    const entries = differences.flatMap(([, mode, blob, path = '']) =>
      paths.has(asText(path)) ? `${mode} ${blob}\t${path}` : [],
    );
    if (entries.length === differences.length) return earlier;
    return entries.length > 0
      ? this.#edited(tree, (git) => git(['update-index', '-z', '--index-info'], entries))
      : tree;
  }

  #edited(tree: string, edit: (git: IndexGit) => unknown): string {
    const index = join(this.#store(), `index-${uniqueSuffix()}`);
    const git = this.#gitOn(index);
    try {
      git(['read-tree', tree]);
      edit(git);
      return git(['write-tree']).trim();
    } finally {
      rmSync(index, { force: true });
    }
  }

  #gitOn(index: string): IndexGit {
    const settings = [...INDEX_SETTINGS, `hooksPath=${devNull}`].flatMap((setting) => ['-c', `core.${setting}`]);
    return (args, records = []) => {
      const input = asBytes(records.map((record) => `${record}\0`).join(''));
      return this.git([...settings, ...args], { env: { GIT_INDEX_FILE: index }, input }).toString('latin1');
    };
  }

  /** A blob's text. Undefined when it is binary. */
  text(blob: string): string | undefined {
    const text = texts.get(blob) ?? keepText(blob, decodeText(this.git(['cat-file', 'blob', blob])));
    return text.includes('\0') ? undefined : text;
  }

  /** The texts of many blobs, in one call. One that git lacks has no entry. */
  texts(blobs: string[]): Map<string, string> {
    const found = new Map<string, string>();
    for (const blob of blobs) if (texts.has(blob)) found.set(blob, texts.get(blob) as string);
    const unread = blobs.filter((blob) => !found.has(blob));
    if (unread.length === 0) return found;
    const output = this.git(['cat-file', '--batch', '--buffer'], { input: `${unread.join('\n')}\n` });
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf('\n', at) + 1;
      const [blob = '', , size] = output.toString('latin1', at, start - 1).split(' ');
      if (size) found.set(blob, keepText(blob, decodeText(output.subarray(start, start + Number(size)))));
      at = size ? start + Number(size) + 1 : start;
    }
    return found;
  }

  /** The change between two trees as a patch that `git apply` takes. */
  patch(from: string, to: string): Buffer {
    return this.git(['diff-tree', '-r', '-p', '--binary', '--full-index', this.flattened(from), this.flattened(to)]);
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

  /** Repositories inside this one that git does not track, each ending in `/`. The tree of a copy leaves them out. */
  nestedRepositories(): string[] {
    const untracked = splitAtNul(this.git(['ls-files', '-z', '--others', '--exclude-standard']));
    return untracked.filter((path) => path.endsWith('/'));
  }

  /** Those of `paths` that git ignores. They need not exist. */
  ignored(paths: string[]): string[] {
    // Status 128 is a path that git will not judge, such as one inside a submodule.
    return splitAtNul(this.git(['check-ignore', '-z', '--stdin'], { input: paths.join('\0'), accept: [0, 1, 128] }));
  }

  /** Works on a copy of an index, whose cached file times spare git from reading unchanged files. */
  #withIndex<Result>(work: (git: IndexGit) => Result): Result {
    const own = this.repository && join(this.repository.gitDir, 'index');
    const kept = own && !this.isCopy ? undefined : this.#keptFile('index');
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
      const result = work(this.#gitOn(index));
      if (kept && existsSync(index)) renameSync(index, kept);
      return result;
    } finally {
      rmSync(index, { force: true });
    }
  }

  /** The blobs that stood for files at the last snapshot. */
  standInBlobs(): Set<string> {
    return new Set([...readStandIns(this.standInsFile).values()].map(({ blob }) => blob));
  }

  get standInsFile(): string {
    return this.#keptFile('stand-ins');
  }

  /** A copy keeps such a file in its own `.git`, so that it goes when the copy does. */
  #keptFile(name: string): string {
    const own = this.isCopy ? repositoryAt(this.root) : undefined;
    return own ? join(own.gitDir, `keelson-${name}`) : join(this.#store(), `${name}-${sha256(this.root).slice(0, 12)}`);
  }

  /** For a question that stores nothing, as `init --dry-run` asks: a project with no state gets none. */
  #withoutTrace<Result>(work: () => Result): Result {
    if (existsSync(join(this.#top, '.keelson', 'state'))) return work();
    this.#passingStore = mkdtempSync(join(tmpdir(), 'keelson-'));
    try {
      return work();
    } finally {
      rmSync(this.#passingStore, { recursive: true, force: true });
      this.#passingStore = undefined;
    }
  }

  #store(): string {
    const store = this.#passingStore ?? join(privateFolder(this.#top, 'state'), 'git');
    mkdirSync(join(store, 'objects'), { recursive: true, mode: 0o700 });
    return store;
  }

  /** The least that git accepts as a repository, for a project that has none. HEAD comes last: it marks the whole. */
  #standInRepository(): string {
    const store = this.#store();
    // Keelson writes none of these, and each could make git run a program.
    for (const name of ['config', 'commondir', 'hooks']) rmSync(join(store, name), { recursive: true, force: true });
    if (!existsSync(join(store, 'HEAD'))) {
      mkdirSync(join(store, 'refs'), { recursive: true });
      writeAtomically(join(store, 'info', 'exclude'), `${IGNORED_WITHOUT_GIT.join('\n')}\n`);
      writeAtomically(join(store, 'HEAD'), 'ref: refs/heads/main\n');
    }
    return store;
  }
}
