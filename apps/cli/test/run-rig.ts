// Plans whose workers are a few lines of shell, for the tests of `keelson run`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';

export const posix = process.platform !== 'win32';

export const task = (id, exec, more = {}) => ({ id, subject: `Do ${id}`, files: [`${id}.txt`], exec, ...more });

export function planFile(tasks, more = {}) {
  const plan = { outcome: 'The files are written', criteria: [{ text: 'They are there' }], files: [], tasks, ...more };
  return join(scratchFolder({ 'plan.json': JSON.stringify(plan) }), 'plan.json');
}

export const runArgs = (tasks, check = 'test -f start.txt') => [
  ...['run', 'Write the files', '--plan', planFile(tasks), '--check', check, '--yes'],
];

export const statusesOf = ({ lanes }) => Object.fromEntries(lanes.map(({ task, status }) => [task, status]));

/** A folder outside every lane, where workers leave word for the test and for each other. */
export function marks() {
  const folder = scratchFolder();
  return {
    leave: (name) => `echo $$ >> "${join(folder, name)}"`,
    wait: (name) => `until [ -s "${join(folder, name)}" ]; do sleep 0.02; done`,
    test: (name) => `[ -s "${join(folder, name)}" ]`,
    put: (name) => write(folder, { [name]: 'test\n' }),
    count: (name) => (existsSync(join(folder, name)) ? read(folder, name).split('\n').length - 1 : 0),
  };
}

/** What a run must not leave behind: temp folders, worktrees, branches, and processes whose command names a scratch folder. */
export function strays(root) {
  const ours = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(tmpdir()) ? `process ${pid}` : [];
    } catch {
      return [];
    }
  };
  return [
    ...readdirSync(tmpdir()).filter((name) => name.startsWith('keelson-')),
    ...git(root, 'worktree', 'list').split('\n').slice(1),
    ...git(root, 'for-each-ref', '--format=%(refname)').split('\n').slice(1),
    ...(existsSync('/proc') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : []).flatMap(ours),
  ];
}
