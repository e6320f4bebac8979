// Code for the programs whose arguments are a language of their own, which a row cannot describe.
import type { Parsed } from '../flags.ts';
import type { Program } from '../program.ts';
import type { Call, Output } from '../scope.ts';
import * as archives from './archives.ts';
import { awk } from './awk.ts';
import * as databases from './databases.ts';
import * as files from './files.ts';
import { fd, find } from './find.ts';
import * as refs from './git-refs.ts';
import * as tree from './git-tree.ts';
import * as interpreters from './interpreters.ts';
import * as network from './network.ts';
import { patch } from './patch.ts';
import { sd, sed } from './sed.ts';
import * as shells from './shells.ts';
import { parallel, xargs } from './xargs.ts';

/** `args` are what follows the subcommand, and `parsed` is their reading by the row. */
export type Reader = (call: Call, parsed: Parsed, args: string[], row: Program) => Output;

// Built on first use, since the readers and the code that calls them import each other.
let readers: Record<string, Reader> | undefined;

export function readerNamed(name: string): Reader | undefined {
  readers ??= {
    none: () => undefined,
    'after-divider': shells.afterDivider,
    awk,
    container: shells.container,
    copy: files.copy,
    curl: network.curl,
    database: databases.database,
    dd: files.dd,
    discard: files.discard,
    env: shells.env,
    eval: shells.evaluate,
    fd,
    find,
    flock: shells.flock,
    'forge-api': network.forgeApi,
    'git-archive': tree.archive,
    'git-branch': refs.branch,
    'git-checkout': tree.checkout,
    'git-clean': tree.clean,
    'git-clone': refs.clone,
    'git-config': refs.config,
    'git-init': refs.init,
    'git-push': refs.push,
    'git-reset': tree.reset,
    'git-restore': tree.restore,
    'git-rm': tree.rm,
    'git-show': refs.showFiles,
    'git-stash': tree.stash,
    'git-stash-apply': tree.stashApply,
    'git-stash-drop': tree.stashDrop,
    'git-switch': tree.switchBranch,
    'git-top': tree.top,
    'git-worktree-add': refs.addWorktree,
    'git-worktree-remove': refs.removeWorktree,
    inline: interpreters.inline,
    keys: shells.keys,
    link: files.link,
    mode: files.mode,
    move: files.move,
    parallel,
    patch,
    perl: interpreters.perl,
    python: interpreters.python,
    redis: databases.redis,
    remove: files.rm,
    rsync: archives.rsync,
    sd,
    sed,
    shell: shells.shell,
    source: shells.source,
    sqlite: databases.sqlite,
    tar: archives.tar,
    truncate: files.truncate,
    windows: shells.windows,
    xargs,
  };
  return Object.hasOwn(readers, name) ? readers[name] : undefined;
}
