import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inflateRawSync, inflateSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { runArgs, task } from './run-rig.ts';

const PLANTED = {
  inFile: 'quietwalrus',
  unnamed: 'orchid-lantern-42',
  inEnvironment: 'fromtheenvironment',
  token: `hf_${'aB'.repeat(17)}`,
  postgres: 'marmalade',
  curl: 'tangerine',
  flag: 'periwinkle',
  mysql: 'saxophone',
  ordered: 'buttercup',
};

function unpacked(bytes) {
  for (const inflate of [inflateSync, inflateRawSync]) {
    try {
      return `${bytes}${inflate(bytes)}`;
    } catch {
      // It is not packed in that way.
    }
  }
  return bytes.toString();
}

/** Also inside git's objects, the copies for a rollback and a receipt's payload. */
function leaksIn(folder, values = Object.values(PLANTED)) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(0);
  return files.flatMap(({ path, name }) => {
    const text = unpacked(readFileSync(join(path, name)));
    const payload = Buffer.from(/"payload": ?"([^"]+)/.exec(text)?.[1] ?? '', 'base64').toString();
    return values.flatMap((value) => ((text + payload).includes(value) ? `${value} in ${path}/${name}` : []));
  });
}

test.skipIf(process.platform === 'win32')('no planted secret is in any file that Keelson writes', () => {
  const root = exampleRepo({
    '.gitignore': '.env.local\n',
    'leak.cjs': `const values = require('fs').readFileSync('.env.local', 'utf8').match(/(?<==).*/g);
      console.log('Error: expected', ...values, process.env.DEPLOY_TOKEN, 'hf_' + 'aB'.repeat(17));
      process.exit(1);`,
  });
  write(root, { '.env.local': `DB_PASSWORD=${PLANTED.inFile}\nPARTNER=${PLANTED.unnamed}\n` });
  const [out, home] = [scratchFolder(), scratchFolder()];
  const env = { DEPLOY_TOKEN: PLANTED.inEnvironment, KEELSON_HOME: home };
  const agent = hookSession(root, 'secrets', env);
  const plan = (check) =>
    agent.run(
      ['plan'],
      JSON.stringify({
        outcome: 'Fair',
        criteria: [{ text: 'Fair', check }],
        files: [{ path: 'src/split.js', why: 'It splits' }],
      }),
    );

  agent.prompt(`Fix the shares. The database takes ${PLANTED.inFile}`);
  agent.shell(`curl -u me:${PLANTED.curl} example.invalid; mysql -p${PLANTED.mysql}; acme --password ${PLANTED.flag}`);
  const refused = plan(`PGPASSWORD=${PLANTED.postgres} node leak.cjs`);
  expect(refused.stdout + refused.stderr).toContain('holds a secret');
  expect(plan('node leak.cjs').status).toBe(0);
  agent.read('src/split.js');
  agent.write('src/split.js', FIXED_SPLIT);
  expect(agent.run(['finish']).stdout).toContain('expected [redacted] [redacted] [redacted] [redacted]');
  agent.run(['finish', '--blocked', `It wants ${PLANTED.unnamed}`]);
  keelson(root, ['report', '--html', join(out, 'run.html'), '--markdown', join(out, 'run.md')], { env });

  // A check that the user gives runs as it was given.
  const given = `API_TOKEN=${PLANTED.ordered} node -e "process.exit(process.env.API_TOKEN.length - ${PLANTED.ordered.length})"`;
  const formats = ['sarif', 'markdown', 'receipt'].flatMap((format) => [`--${format}`, join(out, format)]);
  expect(keelson(root, ['check', '--check', given, ...formats], { env }).status).toBe(0);
  expect(keelson(root, ['check', '--check', 'node leak.cjs', '--sarif', join(out, 'failed')], { env }).status).toBe(1);

  expect(readdirSync(out)).toHaveLength(6);
  expect([join(root, '.keelson'), home, out].flatMap((folder) => leaksIn(folder))).toEqual([]);
});

test.skipIf(process.platform === 'win32')('nor in what is remembered, planned, proposed or proven', () => {
  const { inFile, token, flag } = PLANTED;
  const root = exampleRepo();
  const [home, temp, user] = [scratchFolder(), scratchFolder(), scratchFolder()];
  // Nothing ignores this env file.
  write(root, { '.env': `DB_PASSWORD=${inFile}\n` });
  const server = { command: 'acme', args: ['--password', flag], env: { HF_TOKEN: token } };
  write(user, { '.claude.json': JSON.stringify({ mcpServers: { acme: server } }) });
  const env = { KEELSON_HOME: home, TMPDIR: temp, HOME: user };
  const agent = hookSession(root, 'words', env);
  const said = `log in with ${inFile} or ${token}`;

  agent.prompt(`Remember that we ${said}. From now on, always ${said}. Fix the shares.`);
  keelson(root, ['waive', 'plan_required', '--reason', said], { env });
  agent.read('src/split.js');
  agent.write('src/split.js', `${FIXED_SPLIT}process.stderr.write(process.env.PRINTED ?? '');\n`);
  agent.read('.env');
  agent.write('.env', `DB_PASSWORD=${inFile}\nPORT=1\n`);
  const printing = hookSession(root, 'words', { ...env, PRINTED: said });
  for (const args of [
    ['inventory'],
    ['memorize', said],
    ['prd', 'add', said, '--description', said],
    ['scar', 'propose', '--pattern', said, '--rule', said, '--test', `acme --password ${flag}`],
    ['mutable', 'add', said, '--method', said],
  ])
    agent.run(args);
  const create = { path: 'login.md', body: `Use ${inFile}` };
  expect(agent.run(['rules', 'draft'], JSON.stringify({ resource: 'rule', op: { create } })).stderr).toContain(
    'secret',
  );
  keelson(root, ['mutable', 'drop', '--all'], { env });
  expect(printing.run(['finish']).stdout).toContain('verified');
  agent.stop(`Done: ${said}`);
  keelson(root, ['report', '--html', join(temp, 'run.html')], { env });

  // A rollback needs the env file that the agent overwrote as it was, so that copy is only kept private.
  const isCopyOfFile = (leak) => leak.startsWith(inFile) && /state.(git.objects|.*writes)\W/.test(leak);
  const leaks = [join(root, '.keelson'), home, temp].flatMap((folder) => leaksIn(folder));
  expect(leaks.filter((leak) => !isCopyOfFile(leak))).toEqual([]);
  expect(statSync(join(root, '.keelson/state')).mode & 0o077).toBe(0);
});

describe.skipIf(process.platform === 'win32')('nor in what is stored by', () => {
  const PRINTS = `cat .env.local; echo "$DEPLOY_TOKEN" >&2`;
  function planted(files = {}) {
    const root = scratchRepo({ '.gitignore': '.env.local\n', 'start.txt': '', ...files });
    write(root, { '.env.local': `DB_PASSWORD=${PLANTED.inFile}\nPARTNER=${PLANTED.unnamed}\n` });
    const [home, temp] = [scratchFolder(), scratchFolder()];
    const env = { DEPLOY_TOKEN: PLANTED.inEnvironment, KEELSON_HOME: home, TMPDIR: temp };
    const folders = [join(root, '.keelson'), home, temp];
    const leaks = () => folders.flatMap((folder) => (readdirSync(folder).length > 0 ? leaksIn(folder) : []));
    return { root, env, leaks };
  }

  test('lanes', () => {
    const { root, env, leaks } = planted();
    const tasks = [
      task('a', `${PRINTS}; echo PORT=1 >> .env.local; cat .env.local > "$KEELSON_OUTPUT"; echo > a.txt`, {
        subject: `Log in with ${PLANTED.inFile}`,
        check: PRINTS,
      }),
      task('b', `${PRINTS}; exit 1`),
    ];
    const { run, lanes } = keelson(root, [...runArgs(tasks), '--json'], { env }).json;
    expect(lanes.map(({ status }) => status)).toEqual(['done', 'failed']);
    expect(read(root, `.keelson/state/default/runs/${run}/not-applied/.env.local.kept`)).toContain('PORT=1');
    expect(leaks()).toEqual([]);
  });

  test('the spool, also of what a job prints after it has ended', async () => {
    const { root, env, leaks } = planted({ '.keelson/config.jsonc': '{"plugins": {"spool": {"settleMs": 30}}}' });
    const [spool, go] = ['.keelson/exec-spool', join(scratchFolder(), 'go')];
    expect(keelson(root, ['spool', 'start'], { env }).status).toBe(0);
    onTestFinished(() => void keelson(root, ['spool', 'stop'], { env }));
    const until = (holds) => vi.waitUntil(holds, 100_000);
    const later = `until [ -e "${go}" ]; do sleep 0.02; done; ${PRINTS}; echo > "${go}.printed"; sleep 600`;
    write(root, { [`${spool}/in/bash/one.tmp`]: `${PRINTS}; (${later}) &` });
    renameSync(join(root, spool, 'in/bash/one.tmp'), join(root, spool, 'in/bash/one.txt'));
    await until(() => existsSync(join(root, spool, 'out/one.json')));
    expect(read(root, `${spool}/out/one.out`)).toBe('DB_PASSWORD=[redacted]\nPARTNER=[redacted]\n');
    writeFileSync(go, '');
    await until(() => existsSync(`${go}.printed`));
    keelson(root, ['spool', 'stop'], { env });
    expect(leaks()).toEqual([]);
  });

  test('the examiner', () => {
    const config = { plugins: { examiner: { when: 'always', host: 'claude' }, proof: false } };
    const { root, env, leaks } = planted({
      '.keelson/config.jsonc': JSON.stringify(config),
      'package.json': '{"scripts": {"test": "node --test"}}',
      'a.js': 'exports.a = 1;\n',
      'a.test.js': "require('node:test')('a', () => require('node:assert').ok(require('./a.js').a));\n",
    });
    const failing = (value) =>
      `const { test } = require('node:test');\ntest('b', () => require('node:assert').equal(${value}, ''));\n`;
    const replyWith = (value) => {
      const handedIn = JSON.stringify({ path: 'b.test.js', quote: 'Make a two', code: failing(value) });
      const result = `It needs ${PLANTED.unnamed}.\n~~~~yaml\n${handedIn}\n~~~~`;
      return `${JSON.stringify({ type: 'result', subtype: 'success', result })}\n`;
    };
    const bin = scratchFolder({
      reply: replyWith('process.env.DEPLOY_TOKEN'),
      claude: '#!/bin/sh\ncat "$(dirname "$0")/reply"\n',
    });
    chmodSync(join(bin, 'claude'), 0o755);
    const args = ['run', 'Make a two', '--exec', "echo 'exports.a = 2;' > a.js", '--yes'];
    const { stdout } = keelson(root, args, { env: { ...env, PATH: bin + delimiter + process.env.PATH } });
    expect(stdout).toContain('is not met');

    write(root, { '.keelson/config.jsonc': '{"plugins": {"examiner": {"when": "always"}}}' });
    const agent = hookSession(root, 'examined', env);
    agent.prompt('Make a two in a.js');
    agent.read('a.js');
    expect(agent.write('a.js', 'exports.a = 2;\n')).toMatchObject({ decision: 'pass' });
    const handedIn = { path: 'b.test.js', quote: 'Make a two', code: failing(`'${PLANTED.inFile}'`) };
    expect(agent.run(['examine', 'test'], JSON.stringify(handedIn)).stderr).toContain('holds a secret');
    expect(leaks()).toEqual([]);
  });
});

test('a fact that is forgotten is in no file of the state, and the logs stay sound', () => {
  const root = exampleRepo();
  const fact = `the 'vault' of "Acme" opens to zebrafinch, ${'and the door is green, '.repeat(12)}says yellowhammer`;
  const agent = hookSession(root);
  agent.prompt(`Fix the shares. Remember that ${fact}`);
  agent.shell(`keelson memorize ${JSON.stringify(fact)}`);
  const { id } = agent.run(['memorize', fact, '--json']).json;
  agent.read('src/split.js');
  agent.write('src/split.js', FIXED_SPLIT);
  const { run } = agent.run(['finish', '--json']).json;
  agent.stop();
  keelson(root, ['report']);
  git(root, 'worktree', 'add', '-q', '--detach', '.worktree');
  const other = hookSession(join(root, '.worktree'), 'other');
  expect(JSON.stringify(other.prompt('What opens the vault of Acme, whose door is green?'))).toContain('zebrafinch');

  const leaks = () => leaksIn(root, ['zebrafinch', 'yellowhammer']);
  expect(leaks().length).toBeGreaterThan(4);
  expect(keelson(root, ['forget', id]).status).toBe(0);
  expect(leaks()).toEqual([]);
  expect(keelson(root, ['status', run, '--json']).json).toMatchObject({
    verdict: 'verified',
    request: 'Fix the shares. Remember that [forgotten]',
  });
  other.read('src/split.js');
  for (const folder of [root, join(root, '.worktree')]) expect(keelson(folder, ['log', '--verify']).status).toBe(0);
  expect(keelson(root, ['rollback']).status).toBe(0);
});
