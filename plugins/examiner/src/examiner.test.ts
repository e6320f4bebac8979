// Through the built command, with real hooks, git and test runners.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo } from '#rig/scratch.ts';

const REQUEST = 'Fix clamp: it must keep a value between 0 and 10';
const testOf = (name, condition) =>
  `const { test } = require('node:test');\nconst { clamp } = require('./clamp.js');\ntest('${name}', () => require('node:assert').ok(${condition}));\n`;
const HALF = 'exports.clamp = (n) => Math.min(n, 10);\n';
const WHOLE = 'exports.clamp = (n) => Math.max(0, Math.min(n, 10));\n';
const LOW = { path: 'low.test.js', quote: 'between 0 and 10', code: testOf('low', 'clamp(-1) === 0') };

const project = (examiner, more = {}) =>
  scratchRepo({
    '.keelson/config.jsonc': JSON.stringify({ plugins: { examiner, proof: false, graphify: false } }),
    'package.json': '{"scripts": {"test": "node --test"}}',
    'clamp.js': 'exports.clamp = (n) => n;\n',
    'clamp.test.js': testOf('inside', 'clamp(5) === 5'),
    ...more,
  });

function session({ options = { when: 'always' }, code = HALF } = {}) {
  const root = project(options);
  const agent = hookSession(root);
  agent.prompt(REQUEST);
  agent.read('clamp.js');
  agent.write('clamp.js', code);
  const as = (agent_id) => (args, given?) => {
    agent.use('Bash', { command: `keelson ${args.join(' ')}` }, undefined, { agent_id });
    return agent.run(args, given && JSON.stringify(given));
  };
  return { root, agent, examiner: as('second'), worker: as(undefined), finish: () => agent.run(['finish']) };
}

test('a failing test sends the worker back, and its repair is told to the user', () => {
  const { root, agent, examiner, worker, finish } = session();
  expect(finish()).toMatchObject({ status: 1, stdout: expect.stringContaining('Run `keelson examine`') });
  const brief = agent.run(['examine']).stdout;
  for (const part of [REQUEST, `+${HALF}`, 'path: examined_clamp.test.js']) expect(brief).toContain(part);

  expect(examiner(['examine', 'test'], LOW).stdout).toContain('your objection stands');
  expect(existsSync(join(root, LOW.path))).toBe(false);
  expect(worker(['examine', 'none']).stderr).toContain('Only the examiner');
  expect(finish().stdout).toMatch(/"between 0 and 10" is not met.*clamp\(-1\) === 0/s);

  // The worker's own file of that name is not what is run.
  agent.write(LOW.path, testOf('low', 'true'));
  expect(finish().stdout).toContain('is not met');
  agent.write('clamp.js', WHOLE);
  expect(finish()).toMatchObject({ status: 0, stdout: expect.stringContaining('its test passes now') });
});

test('nothing counts but a test that loads, fails, and rests on words of the user', () => {
  const { agent, examiner, finish } = session({ code: WHOLE });
  const handIn = (fields) => agent.run(['examine', 'test'], JSON.stringify({ ...LOW, ...fields }));
  expect(handIn({ quote: 'it must round' }).stderr).toContain('not among the words');
  for (const path of ['clamp.test.js', '../low.test.js', 'clamp2.js'])
    expect(handIn({ path }).stderr).toContain('cannot hold the test');
  expect(handIn({ code: `require('./missing.js');\n${LOW.code}` }).stdout).toContain('shows nothing');
  expect(examiner(['examine', 'test'], LOW).stdout).toContain('no objection');
  expect(finish()).toMatchObject({ status: 0, stdout: expect.stringContaining('A second agent examined') });
});

test('the user is told when the worker examined itself', () => {
  const { worker, finish } = session();
  worker(['examine', 'none']);
  expect(finish().stdout).toContain('saw no second agent');
});

test('only the user can set a disputed test aside', () => {
  const { agent, examiner, finish } = session({ code: WHOLE });
  examiner(['examine', 'test'], { ...LOW, code: testOf('rounds', 'clamp(1.5) === 2') });
  agent.run(['examine', 'dispute', 'Nobody asked for rounding']);
  expect(finish()).toMatchObject({ status: 3, stdout: expect.stringContaining('Nobody asked for rounding.') });
  agent.stop('Which is right?');
  agent.prompt('2');
  expect(finish()).toMatchObject({ status: 0, stdout: expect.stringContaining('You set aside') });
});

test('an ordinary run is not examined, unless a later turn asks', () => {
  const { agent, examiner, finish } = session({ options: {} });
  expect(finish().status).toBe(0);
  agent.stop();
  agent.prompt('Is that really all? Have it examined');
  expect(agent.run(['examine']).stdout).toContain(`+${HALF}`);
  examiner(['examine', 'test'], LOW);
  expect(finish().stdout).toContain('is not met');
});

describe.skipIf(process.platform === 'win32')('`keelson run`', () => {
  const run = (root, env = {}) => {
    const worker = `if grep -q 'is not met'; then echo '${WHOLE}' > clamp.js; else echo '${HALF}' > clamp.js; fi`;
    return keelson(root, ['run', REQUEST, '--exec', worker, '--yes'], { env });
  };

  test('starts the examiner itself, and hands its test to the worker', () => {
    const result = `It misses the lower end.\n~~~~yaml\n${JSON.stringify(LOW)}\n~~~~`;
    const bin = scratchFolder({
      reply: `${JSON.stringify({ type: 'result', subtype: 'success', result })}\n`,
      claude: '#!/bin/sh\ncat "$(dirname "$0")/reply"\n',
    });
    chmodSync(join(bin, 'claude'), 0o755);
    const root = project({ when: 'always', host: 'claude' });
    expect(run(root, { PATH: bin + delimiter + process.env.PATH }).stdout).toContain('its test passes now');
    expect(read(root, 'clamp.js')).toContain('Math.max');
  });

  test('says so when nobody could examine', () => {
    expect(run(project({ when: 'always' })).stdout).toContain('No second agent examined the change');
  });
});

test.skipIf(spawnSync('pytest --version', { shell: true }).status !== 0)('a Python test is run by pytest', () => {
  const agent = hookSession(
    scratchRepo({
      'pytest.ini': '[pytest]\n',
      'clamp.py': 'def clamp(n):\n    return n\n',
      'test_clamp.py': 'from clamp import clamp\n\ndef test_inside():\n    assert clamp(5) == 5\n',
    }),
  );
  agent.prompt(REQUEST);
  agent.read('clamp.py');
  agent.write('clamp.py', 'def clamp(n):\n    return min(n, 10)\n');
  const handIn = (name) =>
    agent.run(
      ['examine', 'test', '--json'],
      `path: test_low.py\nquote: between 0 and 10\ncode: |\n  from clamp import ${name}\n  def test_low():\n      assert clamp(-1) == 0\n`,
    ).json.ending;
  expect([handIn('clomp'), handIn('clamp')]).toEqual(['not_run', 'failed']);
});
