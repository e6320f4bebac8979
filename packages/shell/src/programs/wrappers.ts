// Shells, and programs that run the command that follows them.
import { loses, READ, type Table, UNKNOWN, WRITE, wrapper } from './rows.ts';

export const wrappers = (): Table => ({
  'sh bash zsh dash ksh ash fish': { reader: 'shell' },
  'source .': { ...UNKNOWN, reader: 'source' },
  eval: { reader: 'eval' },
  'pwsh powershell cmd': { reader: 'windows' },
  'env genv': {
    reader: 'env',
    ordered: true,
    valued: '-u -S -P --unset --split-string',
    options: { '-C --chdir': 'folder' },
  },
  'xargs gxargs': { reader: 'xargs' },
  parallel: {
    reader: 'parallel',
    ordered: true,
    valued: '-j -n -N -I -S -a -d --jobs --colsep',
    options: { '--joblog --results': 'generate' },
  },
  'sudo doas': {
    ...wrapper('-u -g -h -p -C -R -T -U --user --group'),
    options: { '-D --chdir': 'folder' },
    when: { '-e --edit': UNKNOWN, '-i -s --login --shell': UNKNOWN },
  },
  'su runuser': { ...UNKNOWN, options: { '-c --command': 'shell' } },
  command: { ...wrapper(), when: { '-v -V': { wraps: 99 } } },
  'builtin setsid unbuffer chronic busybox noglob nocorrect winpty cross-env shx': wrapper(),
  exec: wrapper('-a'),
  nohup: { ...wrapper(), effect: 'write' },
  'nice ionice stdbuf caffeinate': wrapper('-n -c -i -o -e -t -w --adjustment'),
  'time gtime': { ...wrapper('-f --format'), options: { '-o --output': 'generate' } },
  'timeout gtimeout': wrapper('-k -s --kill-after --signal', 1),
  'taskset chrt': wrapper('', 1),
  arch: { ...wrapper(), longFlags: true },
  watch: { ...wrapper('-n --interval'), joins: true },
  flock: { ...wrapper('-w -E --timeout', 1), effect: 'write', reader: 'flock' },
  'strace ltrace': { ...wrapper('-e -p -s -P -u'), options: { '-o': 'generate' } },
  'xvfb-run valgrind dotenv dotenvx env-cmd nyc c8 entr proxychains fakeroot': {
    ...UNKNOWN,
    wraps: 0,
    valued: '-e -f -s',
  },
  chroot: { ...UNKNOWN, wraps: 1, remote: true },
  script: { ...UNKNOWN, wraps: 1, options: { '-c --command': 'shell' } },
  'hyperfine concurrently': { ...UNKNOWN, each: 'shell', valued: '-w -r -n -c --warmup --runs --names' },
  'nix-shell': { ...UNKNOWN, options: { '--run --command': 'shell' } },
  direnv: { ...WRITE, commands: { 'status version': READ, exec: { ...UNKNOWN, wraps: 1 } } },
  wsl: { ...UNKNOWN, wraps: 0, valued: '-d -u --distribution --user', when: { '--unregister': { loses: 'disk' } } },
  ssh: {
    ...wrapper('-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w', 1),
    joins: true,
    remote: true,
    bare: { ...UNKNOWN, input: 'shell' },
    matching: { 'ProxyCommand|LocalCommand|(^| )-E ': UNKNOWN },
  },
  screen: { ...UNKNOWN, valued: '-S -p', matching: { '^-(ls|list)$': READ }, commands: { stuff: { reader: 'keys' } } },
  sshpass: wrapper('-p -f -d'),
  tmux: {
    ...UNKNOWN,
    valued: '-L -S -f',
    // A server on a socket of its own holds nobody else's sessions.
    matching: { '^-V$': READ, '^kill-server': loses('processes') },
    commands: {
      'ls list-sessions list-windows list-panes has-session capture-pane show-options show-environment': READ,
      'kill-session kill-window kill-pane': { ...WRITE, when: { '-a': { loses: 'processes' } } },
      'send-keys send': { valued: '-t -N', reader: 'keys' },
      'new new-session new-window split-window': {
        ...UNKNOWN,
        wraps: 0,
        joins: true,
        valued: '-s -n -t -x -y -e',
        options: { '-c': 'folder' },
      },
    },
  },
  // Its subcommands are judged by the gates, from the invocations.
  keelson: {
    ...READ,
    valued: '-C --lang',
    commands: { 'init uninstall': WRITE, rollback: { ...WRITE, syncs: true }, 'run worker': UNKNOWN },
  },
});
