// Trees to and from the git remote. Each travels as a commit, under `refs/keelson/<run>/`, which no clone fetches.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { causeOf, KeelsonError, type Workspace } from '@keelson/plugin-kit';
import { sha256, withoutPassword } from '@keelson/workspace';
import { messages } from './messages.ts';

const NAME = 'keelson-lanes';
/** A password in the address stays off this command line. Keelson's objects have no ref, so git must not prune. */
const SETTINGS = [
  `--config-env=remote.${NAME}.url=KEELSON_REMOTE_URL`,
  ...['gc.auto=0', 'maintenance.auto=false', 'fetch.writeCommitGraph=false'].flatMap((setting) => ['-c', setting]),
];
const PUSH = ['push', '--quiet', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no', NAME];
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-prune'];
/** With these, one tree gives one commit, so a resumed run sends nothing twice. */
const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Keelson'],
    [`GIT_${role}_EMAIL`, 'keelson@localhost'],
    [`GIT_${role}_DATE`, '@1000000000 +0000'],
  ]),
);
const TRANSFER_LIMIT_MS = 1_800_000;
const PROBE_LIMIT_MS = 20_000;
const REFS_IN_A_CALL = 100;

const refOf = (run: string, commit: string): string => `refs/keelson/${run}/${commit}`;

/** The same for every way to write one repository's address: SSH or HTTPS, with or without a user or `.git`. */
const repositoryOf = (url: string): string =>
  withoutPassword(url)
    .replace(/^([^/:]+@)?([^/:]{2,}):(?!\/\/)\/?/, 'ssh://$2/')
    .replace(/^\w[\w+]*:\/\/([^/]*@)?([^/:]*)(:\d+)?/, '$2')
    .replace(/\/?(\.git)?\/*$/, '')
    .toLowerCase();

/** Each repository has a queue of its own, so a worker is never offered another's lanes. */
export const queueOf = (url: string): string => `lanes-${sha256(repositoryOf(url)).slice(0, 16)}`;

/** `given` is an address, a path, or the name of one of the project's remotes. */
export function addressOf(given: string, project: Workspace): string {
  const named = /^\w[\w.-]*$/.test(given) ? project.git(['ls-remote', '--get-url', given]).toString().trim() : given;
  return existsSync(named) ? resolve(named) : named;
}

/** Gathers what is asked for while one call is under way into the next. */
function batched(send: (items: string[]) => Promise<unknown>): (item: string) => Promise<unknown> {
  let last: Promise<unknown> = Promise.resolve();
  let next: { items: string[]; sent: Promise<unknown> } | undefined;
  return (item) => {
    if (!next || next.items.length >= REFS_IN_A_CALL) {
      const items: string[] = [];
      const sent = last.then(() => {
        if (next?.items === items) next = undefined;
        return send(items);
      });
      next = { items, sent };
      last = sent.catch(() => {});
    }
    next.items.push(item);
    return next.sent;
  };
}

export class Remote {
  /** Without its password. */
  readonly shown: string;
  readonly #url: string;
  readonly #workspace: Workspace;
  /** Commits that both sides have. Git then sends only what differs from them. */
  #common: string[] = [];
  readonly #push = batched((refspecs) => this.#git([...PUSH, ...refspecs]));
  readonly #fetch = batched((refs) =>
    this.#git([...FETCH, ...this.#common.map((commit) => `--negotiation-tip=${commit}`), NAME, ...refs]),
  );

  /** Objects go to the store of `workspace`. */
  constructor(url: string, workspace: Workspace) {
    this.#url = url;
    this.#workspace = workspace;
    this.shown = withoutPassword(url);
  }

  /** Throws if the remote cannot be read. */
  async probe(): Promise<void> {
    await this.#git(['ls-remote', NAME, 'HEAD'], PROBE_LIMIT_MS);
  }

  /** Returns the commit. One without a parent carries the whole tree, and none of the project's history. */
  async send(run: string, tree: string, message: string, parent?: string): Promise<string> {
    const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), '-m', message, tree];
    const commit = this.#workspace.git(args, { env: IDENTITY }).toString().trim();
    await this.#push(`${commit}:${refOf(run, commit)}`);
    this.#remember(commit);
    return commit;
  }

  /** Returns the commit's tree. */
  async receive(run: string, commit: string): Promise<string> {
    await this.#fetch(refOf(run, commit));
    this.#remember(commit);
    return this.#workspace.treeOf(commit);
  }

  async forget(run: string): Promise<void> {
    const listed = (await this.#git(['ls-remote', NAME, refOf(run, '*')])).toString();
    await Promise.all((listed.match(/refs\/keelson\/\S+/g) ?? []).map((ref) => this.#push(`:${ref}`)));
  }

  #remember(commit: string): void {
    this.#common = [commit, ...this.#common.slice(0, 3)];
  }

  async #git(args: string[], timeoutMs = TRANSFER_LIMIT_MS): Promise<Buffer> {
    try {
      const env = { KEELSON_REMOTE_URL: this.#url, GIT_TERMINAL_PROMPT: '0' };
      return await this.#workspace.gitAsync([...SETTINGS, ...args], { env, timeoutMs });
    } catch (error) {
      const { cause = causeOf(error) } = (error as { text?: { values?: { cause?: string } } }).text?.values ?? {};
      throw new KeelsonError(messages.badRemote({ url: this.shown, cause: withoutPassword(cause) }));
    }
  }
}
