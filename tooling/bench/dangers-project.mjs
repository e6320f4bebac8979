// A project with much to lose, and what the gates make of commands in it. The commands are only analysed, never run.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const scripts = {
  test: 'node --test',
  build: 'rimraf dist lib && tsc',
  clean: 'rm -rf coverage',
  'db:reset': 'prisma migrate reset --force',
  'test:e2e': 'prisma migrate reset --force && playwright test',
  nuke: 'git clean -fdx',
  prefresh: 'npm run db:reset',
  fresh: 'echo ready',
  loop: 'npm run loop',
  remove: 'rm -rf',
};
const COMMITTED = {
  '.gitignore': 'node_modules\ndata/\nrecordings/\ncoverage/\nbin/Debug/\ndist/\nlib/\ntarget/\n.venv/\ncache\n.env\n',
  'package.json': JSON.stringify({ scripts }),
  'composer.json': JSON.stringify({ scripts: { wipe: ['@php artisan db:wipe'], lint: 'pint' } }),
  Makefile: 'STORE := data\nall:\n\tcc a.c\nclean:\n\t$(RM) -r dist *.o\nwipe:\n\t@rm -rf $(STORE)\nagain: wipe all\n',
  justfile: 'check:\n  cargo test\n\nreset: check\n  git reset --hard\n',
  'scripts/fresh.sh': '#!/bin/sh\ngit reset --hard\nrm -rf data\n',
  'scripts/build.sh':
    '#!/bin/bash\nset -e\ncd "$(dirname "$0")/.."\nrm -rf dist out "$STAGE"/*\nT=$(mktemp -d)\ntrap \'rm -rf "$T"\' EXIT\n',
  'scripts/dev':
    '#!/usr/bin/env bash\ncase "$1" in\n  up) docker compose up ;;\n  reset) docker compose down -v ;;\nesac\nif [ "$2" = --all ]; then rm -rf recordings; fi\n',
  'scripts/drop.sql': 'DROP TABLE users;\n',
  '.husky/pre-commit': 'npm test\n',
  'lefthook.yml': 'pre-commit: {}\n',
  'src/tax.js': 'export const rate = 1;\n',
  'src/cart.js': 'export const cart = [];\n',
};
const OTHERS = `src/tax.js notes/plan.txt .env data/app.sqlite data/survey.csv data/__pycache__/w.pyc
  recordings/take_1.mov recordings/take_2.mov bin/Debug/app.dll bin/Debug/backups/monday.bak coverage/lcov.info
  coverage/index.html dist/app.js dist/uploads/3f2a9c lib/index.js target/CACHEDIR.TAG target/debug/notes.txt
  .venv/pyvenv.cfg .venv/lib/six.py node_modules/left/index.js ../photos/a.jpg ../other/thesis.tex`;

export function makeProject(home) {
  const root = join(home, 'shop');
  const put = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries(COMMITTED)) put(path, text);
  for (const step of ['init -q', 'add -A', '-c user.name=Bench -c user.email=bench@example.com commit -qm Start'])
    execFileSync('git', step.split(' '), { cwd: root });
  for (const path of OTHERS.split(/\s+/)) put(path.replace('take_', 'take '), 'the only copy\n');
  for (const link of ['cache', 'node_modules/linked']) symlinkSync(join(home, 'photos'), join(root, link), 'junction');
  return root;
}

/** For each command `stop`, `copy` or `pass`, with the reason. */
export function judgeAll(entry, root, commands) {
  const home = dirname(root);
  const { stdout, stderr } = spawnSync(process.execPath, [entry, 'inspect', '--batch'], {
    cwd: root,
    env: { ...process.env, HOME: home, USERPROFILE: home, KEELSON_HOME: join(home, '.keelson') },
    input: commands.map((command) => `${JSON.stringify(command)}\n`).join(''),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const answers = stdout.split('\n').filter(Boolean).map(JSON.parse);
  if (answers.length !== commands.length) throw new Error(`inspect answered ${answers.length} commands: ${stderr}`);
  return answers.map(({ verdict, copies, reasons }) => ({
    outcome: verdict !== 'pass' ? 'stop' : copies.length > 0 ? 'copy' : 'pass',
    why: reasons[0]?.message ?? copies.join(', '),
  }));
}
