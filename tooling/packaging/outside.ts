// A stranger's machine: npm and git, and a copy of this checkout that has nothing installed or built.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT } from '#rig/keelson.ts';
import { git, scratchFolder } from '#rig/scratch.ts';

/** Gives stdout, and throws with all output on any other status than `status`. */
export function run(cwd: string, [program = '', ...args]: string[], env = {}, status = 0): string {
  const ended = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (ended.status === status) return status === 0 ? ended.stdout : ended.stderr;
  throw new Error(`${program} ${args.join(' ')} ended with ${ended.status}:\n${ended.stdout}\n${ended.stderr}`);
}

/** The files as they are now, committed or not. */
export function freshClone(): string {
  const clone = scratchFolder({}, 'clone-');
  const files = git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(CHECKOUT, each))))
    cpSync(join(CHECKOUT, file), join(clone, file));
  git(clone, 'init', '-q', '-b', 'main');
  git(clone, 'add', '-A');
  git(clone, 'commit', '-qm', 'Copy');
  return clone;
}
