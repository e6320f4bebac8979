import type { Program } from '../program.ts';
import { CHANGE, DRY, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

/** Settings whose value is a command, when given with `-c`. */
const RUNS_CODE =
  '^(\\S+ ){0,8}(-c |--config-env[= ])(?!\\S+=(cat|less|false|true)?( |$))(alias\\.|pager\\.|filter\\.|include|diff\\.(external|\\S+\\.(command|textconv))|core\\.(pager|fsmonitor|editor|ssh[cC]ommand)|sequence\\.editor|credential)|^--exec-path=';

function subcommands(): Table {
  const sync: Program = { ...CHANGE, syncs: true };
  const log: Program = {
    ...READ,
    valued: '-S -G -n --grep --author',
    options: { '--output': 'generate' },
    when: { '--ext-diff': UNKNOWN },
  };
  const listing = '--contains --no-contains --merged --no-merged --points-at --sort --format';
  return {
    'log shortlog whatchanged rev-list diff-tree diff-index diff-files range-diff': log,
    'diff show blame annotate': { ...log, valued: `${log.valued} -L`, reader: 'git-show' },
    'rev-parse': { reader: 'git-top' },
    'status ls-files ls-tree cat-file describe name-rev merge-base show-ref show-branch for-each-ref cherry check-ignore check-attr check-ref-format check-mailmap count-objects verify-commit verify-tag verify-pack var version help patch-id stripspace':
      READ,
    'ls-remote': { ...READ, when: { '--upload-pack': UNKNOWN } },
    grep: { ...READ, valued: '-e -f -A -B -C', when: { '-O --open-files-in-pager': UNKNOWN } },
    fsck: { ...READ, when: { '--lost-found': WRITE } },
    'hash-object': { ...READ, when: { '-w': WRITE } },
    'merge-tree': WRITE,
    'interpret-trailers': { ...READ, valued: '--trailer', when: { '--in-place': { each: 'edit' } } },
    'add stage': { ...WRITE, when: { '-n --dry-run': READ } },
    commit: WRITE,
    'fetch update-index write-tree commit-tree mktree mktag pack-refs repack maintenance rerere replace commit-graph':
      WRITE,
    init: { ...WRITE, valued: '-b --initial-branch --template', reader: 'git-init' },
    clone: {
      ...WRITE,
      valued: '-b -o -c -j --branch --origin --depth --config --filter --reference',
      reader: 'git-clone',
    },
    'pull merge cherry-pick revert am sparse-checkout': sync,
    rebase: { ...sync, options: { '-x --exec': 'shell' } },
    'read-tree': {
      ...WRITE,
      when: { '-u': sync },
      matching: { '^(?=.*--reset)(?=.*-u\\b)': { loses: 'uncommitted' } },
    },
    'checkout-index': { ...sync, when: { '-f --force': { loses: 'uncommitted' } } },
    checkout: { ...WRITE, valued: '-b -B --orphan --conflict', reader: 'git-checkout' },
    switch: { ...WRITE, valued: '-c -C --create --orphan', reader: 'git-switch' },
    restore: { ...WRITE, valued: '-s --source', reader: 'git-restore' },
    reset: { ...WRITE, reader: 'git-reset' },
    clean: { valued: '-e --exclude', reader: 'git-clean' },
    rm: { reader: 'git-rm' },
    mv: { reader: 'move' },
    apply: { valued: '-p -C --directory --exclude --include', reader: 'patch' },
    push: { ...WRITE, valued: '-o --push-option --repo', reader: 'git-push' },
    branch: { valued: `-u --set-upstream-to ${listing}`, reader: 'git-branch' },
    tag: {
      ...WRITE,
      valued: `-m -F -u ${listing}`,
      bare: READ,
      when: { '-l -n -v --list --verify --contains --no-contains --merged --no-merged --points-at': READ },
    },
    stash: {
      ...sync,
      valued: '-m --message',
      reader: 'git-stash',
      commands: {
        'list show': log,
        'create store': WRITE,
        branch: sync,
        'apply pop': { ...sync, reader: 'git-stash-apply' },
        drop: { ...WRITE, reader: 'git-stash-drop' },
        clear: loses('uncommitted'),
      },
    },
    worktree: {
      ...WRITE,
      commands: {
        list: READ,
        add: { ...WRITE, valued: '-b -B --reason', reader: 'git-worktree-add' },
        remove: { ...WRITE, reader: 'git-worktree-remove' },
        move: CHANGE,
      },
    },
    config: {
      ...WRITE,
      valued: '--type --default --blob',
      reader: 'git-config',
      effect: 'read',
      options: { '-f --file': 'text' },
    },
    remote: { ...WRITE, bare: READ, commands: { 'show get-url': READ } },
    reflog: { ...log, commands: { 'expire delete drop': { ...loses('history'), when: { '-n --dry-run': DRY } } } },
    notes: { ...WRITE, valued: '--ref', bare: READ, commands: { 'list show get-ref': READ } },
    'symbolic-ref': { ...WRITE, matching: { '^((-q|--quiet|--short) )*[^ -]\\S*( (-q|--quiet|--short))*$': READ } },
    'update-ref': { ...WRITE, matching: { '(^| )-d (HEAD|refs/(heads|stash))': { loses: 'history' } } },
    gc: { ...WRITE, matching: { '--prune=(now|all)': { loses: 'history' } } },
    prune: { ...loses('history'), when: { '-n --dry-run': DRY } },
    'filter-branch filter-repo': { ...UNKNOWN, loses: 'history', when: { '--analyze --dry-run': { loses: '' } } },
    submodule: {
      ...sync,
      bare: DRY,
      commands: {
        'status summary': READ,
        foreach: { ...UNKNOWN, wraps: 0, joins: true },
        'deinit update': { ...sync, when: { '-f --force': { loses: 'uncommitted' } } },
      },
    },
    bisect: { ...sync, commands: { 'log terms': READ, run: { ...UNKNOWN, syncs: true, wraps: 0 } } },
    archive: {
      ...READ,
      valued: '--format --prefix',
      reader: 'git-archive',
      options: { '-o --output': 'generate' },
      when: { '--exec': UNKNOWN },
    },
    'format-patch': {
      ...CHANGE,
      options: { '-o --output-directory': 'folder', '--output': 'generate' },
      when: { '--stdout': DRY },
    },
    bundle: { ...WRITE, commands: { 'verify list-heads': READ, create: { ...WRITE, first: 'generate' } } },
    lfs: { ...sync, commands: { 'ls-files status env version': READ } },
  };
}

export const git = (): Table => ({
  git: {
    helps: true,
    bare: READ,
    valued: '-c --git-dir --namespace --config-env',
    options: { '-C --work-tree': 'folder' },
    matching: { [RUNS_CODE]: { opaque: true } },
    commands: subcommands(),
  },
});
