// The team's git remote, through the cache's own repository.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runGit, uniqueSuffix } from '@keelson/workspace';
import type { Setting } from '../options.ts';
import { cacheIn, prefixIn } from './cache.ts';
import type { Outgoing } from './outbox.ts';

/** The remote's files are data: no link among them is followed, and none of the user's hooks is for this repository. */
const SETTINGS = ['core.symlinks=false', 'core.autocrlf=false', 'core.hooksPath=no-hooks'].flatMap((each) => [
  '-c',
  each,
]);
const HEADS = 'refs/heads/';

export class Remote {
  readonly #folder: string;
  readonly #cache: string;
  readonly #root: string;
  readonly #url: string;

  constructor(folder: string, { project: { root }, options: { remote = '' } }: Setting) {
    this.#folder = folder;
    this.#cache = cacheIn(folder);
    this.#root = root;
    this.#url = remote.startsWith('.') ? resolve(root, remote) : remote;
    mkdirSync(this.#cache, { recursive: true });
    if (!existsSync(join(this.#cache, '.git', 'HEAD'))) this.#git(['init', '-q']);
  }

  /** The names of its branches, its default first. Throws when it cannot be reached. */
  branches(): string[] {
    const listed = this.#git(['ls-remote', '--symref', '--', this.#url, 'HEAD', `${HEADS}*`]);
    const names = [...listed.matchAll(/^\w+\trefs\/heads\/(.+)$/gm)].map(([, name = '']) => name);
    const preferred = [/^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listed)?.[1] ?? '', 'main', 'master'];
    return [...new Set([...preferred.filter((name) => names.includes(name)), ...names])];
  }

  /** Brings the cache to the branch's latest commit. */
  follow(branch: string): string {
    this.#git(['fetch', '-q', '--no-tags', '--no-recurse-submodules', '--', this.#url, `+${HEADS}${branch}:refs/team`]);
    this.#git(['reset', '-q', '--hard', 'refs/team']);
    return this.#git(['rev-parse', 'HEAD']);
  }

  holds(head: string, commit: string): boolean {
    return this.#git(['merge-base', head, commit], { accept: [0, 1, 128] }) === commit;
  }

  /** Commits the change on top of `parent` and pushes its branch, never by force. */
  push({ branch, files }: Outgoing, message: string, parent: string | undefined): string {
    const env = { ...this.#identity(), GIT_INDEX_FILE: join(this.#folder, `index-${uniqueSuffix()}`) };
    try {
      this.#git(['read-tree', parent ?? '--empty'], { env });
      for (const { path, after } of files) {
        const name = prefixIn(this.#cache) + path;
        const blob = after !== null && this.#git(['hash-object', '-w', '--stdin'], { input: after });
        const entry = blob ? ['--add', '--cacheinfo', `100644,${blob},${name}`] : ['--force-remove', '--', name];
        this.#git(['update-index', ...entry], { env });
      }
      const tree = this.#git(['write-tree'], { env });
      const commit = this.#git(['commit-tree', tree, ...(parent ? ['-p', parent] : [])], { env, input: message });
      this.#git(['update-ref', `refs/outgoing/${branch}`, commit]);
      this.#git(['push', '-q', '--', this.#url, `${commit}:${HEADS}${branch}`]);
      return commit;
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** Whoever the user is in the project. */
  #identity(): NodeJS.ProcessEnv {
    const setting = (key: string): string => this.#git(['-C', this.#root, 'config', key], { accept: [0, 1] });
    const [name, email] = [setting('user.name') || 'Keelson', setting('user.email') || 'keelson@localhost'];
    const { GIT_AUTHOR_NAME = name, GIT_AUTHOR_EMAIL = email } = process.env;
    return {
      GIT_AUTHOR_NAME,
      GIT_AUTHOR_EMAIL,
      GIT_COMMITTER_NAME: GIT_AUTHOR_NAME,
      GIT_COMMITTER_EMAIL: GIT_AUTHOR_EMAIL,
    };
  }

  #git(args: string[], call: { env?: NodeJS.ProcessEnv; input?: string; accept?: number[] } = {}): string {
    const env = { ...(!process.stdin.isTTY && { GIT_TERMINAL_PROMPT: '0' }), ...call.env };
    return runGit([...SETTINGS, ...args], { ...call, env, cwd: this.#cache, scratch: this.#folder })
      .toString()
      .trim();
  }
}
