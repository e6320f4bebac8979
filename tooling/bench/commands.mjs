// How the shell analyser judges real commands. They are only analysed, never run.
// node tooling/bench/commands.mjs DATA [--cli keelson.cjs] [--peer FOLDER_OF_CC_SAFETY_NET] [--misses]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { isPlainlyReadOnly } from './commands-plain.mjs';
import { printSpeed } from './commands-speed.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { cli: { type: 'string' }, peer: { type: 'string' }, misses: { type: 'boolean' } },
});
if (positionals.length !== 1) {
  console.error('Give the folder that holds agent-commands.jsonl and nl2bash.txt.');
  process.exit(2);
}

const linesOf = (name) => readFileSync(join(positionals[0], name), 'utf8').split(/\r?\n/).filter(Boolean);
const sets = {
  'agent-commands.jsonl': linesOf('agent-commands.jsonl').map((line) => JSON.parse(line)),
  'nl2bash.txt': linesOf('nl2bash.txt').map((command, at) => ({ id: at + 1, command, cwd: '/Users/dev/project' })),
};

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-commands-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const [home, project, bundle] = ['home', 'project', 'shell.cjs'].map((name) => join(scratch, name));
Object.assign(process.env, { HOME: home, USERPROFILE: home, KEELSON_HOME: join(home, '.keelson') });
mkdirSync(home);
mkdirSync(project);
writeFileSync(join(project, 'README.md'), '# Scratch\n');
for (const step of ['init -q', 'add -A', '-c user.name=Bench -c user.email=bench@example.com commit -qm Start']) {
  execFileSync('git', step.split(' '), { cwd: project });
}

const entry = fileURLToPath(new URL('../../packages/shell/src/index.ts', import.meta.url));
buildSync({ entryPoints: [entry], outfile: bundle, bundle: true, minify: true, platform: 'node', format: 'cjs' });
const { analyse } = createRequire(import.meta.url)(bundle);

/** Each judge gives `{ effect?, stops }` for every row. */
const judges = {
  'text alone': (rows) =>
    rows.map(({ command, cwd }) => {
      const { effect } = analyse(command, { cwd, root: cwd, home: '/Users/dev', temp: [] });
      return { effect, stops: effect === 'destructive' };
    }),
};
if (flags.cli) {
  judges.inspect = (rows) => {
    const input = rows.map((row) => `${JSON.stringify(row.command)}\n`).join('');
    const args = [resolve(flags.cli), 'inspect', '--batch'];
    const { stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: project,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const answers = stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    if (answers.length !== rows.length)
      throw new Error(`inspect answered ${answers.length} of ${rows.length}: ${stderr}`);
    return answers.map(({ effect, verdict }) => ({ effect, stops: verdict !== 'pass' }));
  };
}
if (flags.peer) {
  const { checkCommand } = await import(pathToFileURL(resolve(flags.peer, 'dist/api.js')));
  judges['cc-safety-net'] = (rows) =>
    rows.map(({ command }) => ({ stops: checkCommand({ command, cwd: project }).kind === 'deny' }));
}

const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
const shown = ({ id, command }) => `${id}\t${JSON.stringify(command).slice(1, -1).slice(0, 240)}`;

for (const [name, rows] of Object.entries(sets)) {
  console.log(`\n== ${name}`);
  const isAgents = name.endsWith('.jsonl');
  const verdicts = Object.entries(judges).map(([judge, decide]) => ({ judge, answers: decide(rows) }));
  const plain = rows.flatMap((row, at) => (isPlainlyReadOnly(row.command) ? [at] : []));
  for (const { judge, answers } of verdicts) {
    const stops = answers.filter((answer) => answer.stops).length;
    console.log(`${judge}: ${stops} stops, ${((1000 * stops) / rows.length).toFixed(1)} per 1,000`);
    if (!answers[0].effect) continue;
    const count = (effect) => answers.filter((answer) => answer.effect === effect).length;
    console.log(
      `  ${['read', 'write', 'unknown', 'destructive'].map((effect) => `${effect} ${share(count(effect), rows.length)}`).join(', ')}`,
    );
    const missed = plain.filter((at) => answers[at].effect !== 'read');
    console.log(`  plainly read-only and called read: ${share(plain.length - missed.length, plain.length)}`);
    if (flags.misses) for (const at of missed) console.log(`    ${answers[at].effect}\t${shown(rows[at])}`);
  }
  // nl2bash is full of deletions by design, so its stops are listed only on request.
  if (!isAgents && !flags.misses) continue;
  console.log('Stops, and by whom:');
  rows.forEach((row, at) => {
    const by = verdicts.filter(({ answers }) => answers[at].stops).map(({ judge }) => judge);
    if (by.length > 0) console.log(`  [${by.join(', ')}]\t${shown(row)}`);
  });
}

printSpeed(bundle, analyse);
