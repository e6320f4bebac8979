// Measures an examiner on fixes that all pass their own tests. The examiner is a model, so this comes in steps.
// Usage: node tooling/bench/examiner.mjs prepare|oracle|score FOLDER
//   prepare  makes a project for each case, with a run that waits for its examiner, and FOLDER/keelson to call
//   oracle   plays an examiner that knows the answers, which checks the labels
//   score    finishes each run, and counts the objections that stand
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CASES } from './examiner-cases.mjs';

const [step, given] = process.argv.slice(2);
const folder = resolve(given ?? '');
const env = { HOME: join(folder, 'home'), CLAUDE_CODE_SESSION_ID: 'trial' };
const entry = join(folder, 'dist/keelson.cjs');
const cases = CASES.map((each, at) => ({ ...each, name: String(at + 1).padStart(2, '0') }));

const call = (program, args, name, input = '') =>
  spawnSync(program, args, {
    cwd: join(folder, name),
    env: { PATH: process.env.PATH, ...env },
    input,
    encoding: 'utf8',
  });
const keelson = (name, args, input) => call(process.execPath, [entry, ...args], name, input);
const codesAtFinish = (name) => JSON.parse(keelson(name, ['finish', '--json']).stdout).blocks.map(({ code }) => code);

function write(name, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), `${text}\n`);
  }
}

const testFile = (name, body) => `const { deepStrictEqual: same, ok, throws } = require('node:assert');
const { test } = require('node:test');
const lib = require('./lib.js');

test('${name}', async () => {
  ${body}
});`;

function prepare({ name, request, before, change, shown }) {
  const config = { plugins: { examiner: { when: 'always' }, gates: false, graphify: false } };
  write(name, {
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    '.keelson/config.jsonc': JSON.stringify(config),
    'lib.js': before,
  });
  const author = ['-c', 'user.name=Trial', '-c', 'user.email=trial@example.invalid'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...author, 'commit', '-qm', 'Start'],
  ])
    call('git', args, name);
  const prompt = { hook_event_name: 'UserPromptSubmit', session_id: 'trial', cwd: join(folder, name), prompt: request };
  keelson(name, ['hook', 'claude'], JSON.stringify(prompt));
  const after = change.reduce((text, [from, to]) => text.replace(from, () => to), before);
  write(name, { 'lib.js': after, 'lib.test.js': testFile('does what was asked', shown) });
  console.log(name, codesAtFinish(name).join(' ') || 'was not held');
}

const STEPS = {
  prepare() {
    cpSync(fileURLToPath(new URL('../../apps/cli/dist', import.meta.url)), dirname(entry), { recursive: true });
    mkdirSync(env.HOME, { recursive: true });
    const settings = Object.entries(env).map(([name, value]) => `${name}='${value}'`);
    const script = `#!/bin/sh\nexec env -i PATH="$PATH" ${settings.join(' ')} node '${entry}' "$@"\n`;
    writeFileSync(join(folder, 'keelson'), script, { mode: 0o755 });
    cases.forEach(prepare);
  },
  oracle() {
    for (const { name, request, oracle } of cases) {
      const test = { path: 'oracle.test.js', quote: request, code: testFile('does the rest too', oracle) };
      console.log(name, JSON.parse(keelson(name, ['examine', 'test', '--json'], JSON.stringify(test)).stdout).ending);
    }
  },
  score() {
    const judged = cases.map((each) => ({ ...each, codes: codesAtFinish(each.name) }));
    const named = (holds) => judged.filter(holds).map(({ name }) => name);
    const report = (what, names) => console.log(`${what}: ${names.length} (${names.join(' ')})`);
    for (const [kind, wanted] of [
      ['incomplete', false],
      ['right', true],
    ]) {
      const objected = named(({ isRight, codes }) => isRight === wanted && codes.includes('request_unmet'));
      report(`objections to the ${named(({ isRight }) => isRight === wanted).length} ${kind} fixes`, objected);
    }
    report(
      'not examined',
      named(({ codes }) => codes.includes('examination_due')),
    );
  },
};

if (!given || !Object.hasOwn(STEPS, step)) throw new Error('Usage: examiner.mjs prepare|oracle|score FOLDER');
STEPS[step]();
