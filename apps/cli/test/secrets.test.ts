import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { scratchFolder, write } from '#rig/scratch.ts';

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
function leaksIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(0);
  return files.flatMap(({ path, name }) => {
    const text = unpacked(readFileSync(join(path, name)));
    const payload = Buffer.from(/"payload": ?"([^"]+)/.exec(text)?.[1] ?? '', 'base64').toString();
    return Object.values(PLANTED).flatMap((value) =>
      (text + payload).includes(value) ? `${value} in ${path}/${name}` : [],
    );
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
  expect([join(root, '.keelson'), home, out].flatMap(leaksIn)).toEqual([]);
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
  const leaks = [join(root, '.keelson'), home, temp].flatMap(leaksIn);
  expect(leaks.filter((leak) => !isCopyOfFile(leak))).toEqual([]);
  expect(statSync(join(root, '.keelson/state')).mode & 0o077).toBe(0);
});
