// Package managers. Installing runs packages' own scripts, so it is `unknown`.
import type { Program } from '../program.ts';
import { CHANGE, DRY, READ, type Table, UNKNOWN, WRITE, wrapper } from './rows.ts';

const PUBLISH: Program = { ...UNKNOWN, loses: 'remote', when: { '--dry-run': { loses: '' } } };
const SETTINGS: Program = { ...WRITE, bare: READ, commands: { 'get list ls': READ }, when: { '--list': READ } };
const RUN: Program = { ...UNKNOWN, wraps: 0 };

function forNode(): Table {
  const exec: Program = {
    ...wrapper('-p -w --package --workspace --filter'),
    bare: UNKNOWN,
    options: { '-c --call': 'shell' },
  };
  const manager: Program = {
    valued: '-w -F --workspace --filter --registry --loglevel',
    options: { '-C --prefix --dir --cwd': 'folder' },
    matching: { '^-v$': READ },
    commands: {
      'info outdated why': READ,
      audit: { ...READ, matching: { fix: UNKNOWN } },
      config: { ...SETTINGS, unlisted: true, bare: DRY },
      pkg: { ...CHANGE, commands: { get: READ } },
      'exec x dlx': exec,
      'publish unpublish': PUBLISH,
      'run run-script test t start install i ci add remove rm uninstall update up link unlink patch pack init create env':
        UNKNOWN,
    },
  };
  const reading = (names: string): Program => ({ ...manager, commands: { ...manager.commands, [names]: READ } });
  return {
    npm: reading('ls list ll la view show explain root prefix bin search whoami ping help fund query'),
    // These run a script or an installed program by its bare name, so only their own subcommands can be reads.
    pnpm: { ...reading('ls list ll view root bin licenses help'), valued: '-F --filter --loglevel', wraps: 0 },
    yarn: { ...reading('list bin licenses help'), wraps: 0 },
    bun: { ...manager, options: { '--cwd': 'folder', '-e -p --eval --print': 'code' } },
    'npx pnpx bunx': exec,
    corepack: RUN,
  };
}

export const packages = (): Table => ({
  'mise rtx asdf': {
    options: { '-C --cd': 'folder' },
    commands: {
      'ls list current which where version doctor ls-remote outdated registry search help': READ,
      tasks: { bare: READ, commands: { 'ls info deps': READ } },
      trust: WRITE,
      'run install use': UNKNOWN,
      'exec x': { reader: 'after-divider', valued: '-c --command' },
    },
  },
  ...forNode(),
  pip: {
    commands: {
      'list show freeze check index search debug inspect help': { ...READ, options: { '--log': 'generate' } },
      'config cache': SETTINGS,
      uninstall: WRITE,
    },
  },
  uv: {
    options: { '--directory': 'folder' },
    commands: {
      run: { ...RUN, valued: '-p --with --python --extra --group --package --project --env-file' },
      'pip python tool': { commands: { 'list show freeze check tree find dir': READ } },
      publish: PUBLISH,
    },
  },
  uvx: { ...wrapper('-p --from --with --python'), bare: UNKNOWN },
  'poetry pipenv pdm hatch pipx rye pixi': { commands: { 'show list graph check': READ, run: RUN, publish: PUBLISH } },
  twine: { commands: { check: READ, upload: PUBLISH } },
  'conda mamba micromamba': {
    commands: {
      'list info search': READ,
      env: { commands: { list: READ } },
      run: { ...RUN, valued: '-n -p --name --prefix' },
    },
  },
  'bundle bundler': { commands: { 'list show info outdated': READ, exec: RUN } },
  gem: { commands: { 'list search info which env contents': READ, 'push yank': PUBLISH } },
  composer: { commands: { 'show outdated why licenses validate': READ } },
  'nvm fnm pyenv rbenv volta': {
    ...WRITE,
    commands: { 'ls list current which version versions': READ, 'exec run': RUN, 'local pin': CHANGE },
  },
  brew: {
    ...WRITE,
    matching: { '^--(prefix|cellar|repository)( |$)': READ },
    commands: { 'list ls info search outdated deps uses leaves config doctor desc': READ, bundle: UNKNOWN },
  },
  'apt apt-get dnf yum zypper apk snap port winget choco scoop': {
    ...WRITE,
    commands: { 'list show search info policy provides': READ, 'source download': CHANGE },
  },
  'apt-cache dpkg-query': READ,
  dpkg: {
    ...UNKNOWN,
    when: { '-l -L -s -S -c -I --list --listfiles --status --search --get-selections --print-architecture': READ },
  },
  'rpm pacman': { ...WRITE, matching: { '^(-[qQ]|--query|-S[si] )': READ } },
});
