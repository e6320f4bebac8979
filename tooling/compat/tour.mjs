// Uses a checkout's command as a project would, to see what it prints and what it stores.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../scripts/tools.mjs';

/** A project and a home under `folder`, and the ways to act in them. */
export function visit(checkout, folder) {
  const [project, home] = [join(folder, 'project'), join(folder, 'home')];
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  const run = (program, args, input = '') => spawnSync(program, args, { cwd: project, env, input, encoding: 'utf8' });
  const command = (args, input) => run(process.execPath, [join(checkout, 'apps/cli/dist/keelson.cjs'), ...args], input);
  const write = (path, text) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  };
  const json = (args, input) => JSON.parse(command(['--json', ...args], input).stdout || 'null');
  const git = (...args) => run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args]);
  for (const made of [project, home]) mkdirSync(made, { recursive: true });
  return { project, home, command, json, git, write };
}

const PLAN = {
  outcome: 'The module says what it is for',
  criteria: [{ text: 'The tests pass', check: 'npm test' }, { text: 'It reads well' }],
  files: [{ path: 'src/receipt.js', why: 'gets the comment' }],
};

/** Each command's JSON, by its name. A command that this release lacks is left out. */
export function tour({ project, json, command, git, write }) {
  const outputs = [];
  const ask = (name, args = [], input) => {
    const output = json([...name.split(' '), ...args], input);
    if (output?.error?.code !== 'usage') outputs.push([output?.error ? 'error' : name, output]);
    return output;
  };
  const hook = (hook_event_name, fields) =>
    command(['hook', 'claude'], JSON.stringify({ session_id: 'tour', cwd: project, hook_event_name, ...fields }));
  const append = (path, text) => write(path, readFileSync(join(project, path), 'utf8') + text);

  cpSync(join(ROOT, 'examples/project'), project, { recursive: true });
  cpSync(join(ROOT, 'examples/worker.mjs'), join(project, 'worker.mjs'));
  cpSync(join(ROOT, 'examples/plugins/changed-files.mjs'), join(project, 'changed-files.mjs'));
  write(
    '.claude/agents/debugger.md',
    '---\nname: debugger\ndescription: Finds and fixes bugs in arithmetic\n---\nDebug.\n',
  );
  write('.keelson/rules/style/money.md', '# Money\n\n## Cents\n\n- Amounts are whole cents.\n');
  git('init', '-q', '-b', 'main');
  ask('plugin add', ['./changed-files.mjs']);
  ask('init', ['--host', 'claude', '--dry-run']);
  write('signer.pem', command(['receipt', 'key']).stdout);
  git('add', '-A');
  git('commit', '-qm', 'Start');

  ask('plugin list');
  ask('trust');
  ask('classify', ['Fix the rounding in split()']);
  ask('inspect', ['echo a > a.txt']);
  ask('inventory');
  ask('route', ['Find and fix a bug in the arithmetic']);
  ask('graph build');
  ask('graph check');
  ask('graph query', ['split a bill']);
  ask('graph explain', ['split']);
  ask('graph path', ['src/receipt.js', 'src/split.js']);
  ask('graph impact', ['src/split.js']);
  ask('codesearch', ['split']);
  ask('memorize', ['Amounts are kept in whole cents. 金额以分为单位。']);
  ask('forget', [ask('memorize', ['This is to be forgotten']).id]);
  ask('recall', ['cents']);
  ask('rules stats');

  ask('run', ['Fix split()', '--exec', 'node worker.mjs < package.json', '--check', 'npm test', '--attempts', '2']);
  ask('why');
  const scar = [
    '--pattern',
    'Totals lost a cent.',
    '--rule',
    'Count in cents.',
    '--test',
    'node -e 0',
    '--paths',
    'db/**',
  ];
  ask('scar approve', [ask('scar propose', scar).id ?? '']);
  ask('scar list');
  const { run } = ask('run', ['Fix split()', '--exec', 'node worker.mjs', '--check', 'npm test']);
  for (const name of ['status', 'log', 'report', 'workflow']) ask(name, [run]);
  ask('log', [run, '--verify']);
  ask('rollback', [run]);
  ask('rollback', [run, '--undo']);
  ask('ready');
  ask('receipt export', ['--out', 'receipt.json']);
  ask('receipt verify', ['receipt.json']);
  git('add', '-A');
  git('commit', '-qm', 'Fix');

  ask('plan', [], JSON.stringify(PLAN));
  append('src/receipt.js', '// Prints each share.\n');
  ask('verify');
  ask('finish');
  ask('confirm', ['2', '--reason', 'Read it']);

  write(
    'test/split.test.js',
    readFileSync(join(project, 'test/split.test.js'), 'utf8').replace(/^test\(/m, 'test.skip('),
  );
  ask('check');
  ask('accept', ['test_skipped', 'test/split.test.js', '--all', '--reason', 'On purpose']);

  hook('UserPromptSubmit', { prompt: 'Tidy the receipt' });
  hook('PreToolUse', {
    tool_name: 'Write',
    tool_use_id: '1',
    tool_input: { file_path: join(project, 'src/split.js') },
  });
  ask('why');
  ask('waive', ['unread', '--reason', 'It is short']);
  ask('prd add', ['Round up']);
  ask('prd list');
  ask('mutable add', ['Amounts are cents']);
  ask('mutable list');
  ask('memory status');
  ask('uninstall', ['--dry-run']);
  ask('stats');
  ask('off');
  ask('on');
  ask('status', ['no-such-run']);
  return outputs;
}
