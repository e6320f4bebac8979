// Lanes on `keelson worker` processes, which share a real Redis and a git remote with the run, and nothing else.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { keelson, startKeelson } from '#rig/keelson.ts';
import { freePort, hasRedis, startRedis } from '#rig/redis.ts';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { marks, runArgs, task } from './run-rig.ts';
import { laneSuite } from './run-suite.ts';

function enable(root, options = {}, env = {}) {
  write(root, { '.keelson/config.jsonc': JSON.stringify({ plugins: { 'dispatch-bullmq': options } }) });
  expect(keelson(root, ['plugin', 'add', 'dispatch-bullmq'], { env })).toMatchObject({ status: 0, stderr: '' });
  return root;
}

function bareRemote() {
  const remote = scratchFolder();
  git(remote, 'init', '-q', '--bare');
  return remote;
}

/** With a folder, a home and a temp folder of its own. */
async function startWorker(flags, options = {}) {
  const env = { HOME: scratchFolder(), TMPDIR: scratchFolder() };
  const { child, ended } = startKeelson(enable(scratchRepo(), options, env), ['worker', ...flags], { env });
  let said = '';
  child.stdout.on('data', (data) => (said += data));
  await Promise.race([once(child.stdout, 'data'), ended.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  const stop = (signal = 'SIGTERM') => child.kill('SIGCONT') && child.kill(signal) && ended;
  return { child, stop, env, said: () => said };
}

/** A Redis, a remote and a project, for one test. */
async function team({ settings, options } = {}) {
  const [redis, remote] = [await startRedis(settings), bareRemote()];
  onTestFinished(redis.stop);
  const root = enable(scratchRepo({ 'start.txt': 'start\n' }), { waitSeconds: 120, ...options });
  const flags = ['--queue', redis.url, '--remote', remote];
  async function worker(more = ['--allow-exec'], own = {}) {
    const started = await startWorker([...flags, ...more], { lostAfterSeconds: 4, ...own });
    onTestFinished(() => started.stop());
    return started;
  }
  const start = (tasks, check, ...more) => startKeelson(root, [...runArgs(tasks, check), ...flags, ...more, '--json']);
  return { redis, remote, root, flags, worker, start };
}

const until = (condition) => vi.waitUntil(condition, 90_000);

describe.skipIf(!hasRedis)('on three workers', () => {
  let [redis, workers, remote, flags] = [];
  beforeAll(async () => {
    [redis, remote] = [await startRedis(), bareRemote()];
    flags = ['--queue', redis.url, '--remote', remote];
    workers = await Promise.all([1, 2, 3].map(() => startWorker([...flags, '--slots', '1', '--allow-exec'])));
  });
  afterAll(async () => {
    const ended = await Promise.all(workers.map(({ stop }) => stop()));
    await redis.stop();
    expect(ended.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect([git(remote, 'for-each-ref'), workers.flatMap(({ env }) => readdirSync(env.TMPDIR))]).toEqual(['', []]);
  });

  laneSuite({ prepare: (root) => enable(root) && flags });

  test('a plan gives the same tree there as here', async () => {
    const tasks = [
      task('a', "printf 'a\\r\\n\\0' > a.txt; chmod +x a.txt; ln -s a.txt link", { files: ['a.txt', 'link'] }),
      task('b', "mkdir -p '新 dir'; git mv start.txt '新 dir/moved'", { files: ['start.txt', '新 dir'] }),
      task('c', 'sleep 1; ls -R > c.txt'),
      task('d', 'cat link */moved > d.txt', { dependsOn: ['a', 'b'] }),
    ];
    const trees = [];
    for (const where of [[], flags]) {
      const root = enable(scratchRepo({ 'start.txt': 'start\n' }));
      const { json } = await startKeelson(root, [...runArgs(tasks, 'test -f d.txt'), ...where, '--json']).ended;
      expect([json.verdict, json.lanes.every(({ attempts }) => attempts[0].place)]).toEqual([
        'verified',
        where === flags,
      ]);
      git(root, 'add', '-A');
      trees.push(git(root, 'write-tree'));
    }
    expect(trees[1]).toBe(trees[0]);
  });
});

describe.skipIf(!hasRedis)('when a part fails', () => {
  /** The second lane stands still until the test says `go`. A lane that was merged twice would show two lines. */
  const chain = (mark) => [
    task('a', `${mark.leave('a')}; echo a >> a.txt`),
    task('b', `echo b >> b.txt; ${mark.leave('b')}; ${mark.wait('go')}`, { dependsOn: ['a'] }),
    task('c', 'cat a.txt b.txt >> c.txt', { dependsOn: ['b'] }),
  ];
  function expectMergedOnce({ root, remote }, { json }, mark) {
    expect([json.verdict, read(root, 'c.txt'), mark.count('a')]).toEqual(['verified', 'a\nb\n', 1]);
    expect(git(remote, 'for-each-ref')).toBe('');
  }

  test.for(['SIGKILL', 'SIGTERM'])('the lane of a worker that gets %s is taken by another', async (signal) => {
    const [all, mark] = [await team(), marks()];
    const first = await all.worker();
    const { ended } = all.start(chain(mark));
    await until(() => mark.count('b'));
    await first.stop(signal);
    mark.put('go');
    await all.worker();
    expectMergedOnce(all, await ended, mark);
    expect(mark.count('b')).toBe(2);
  });

  test('a late result from a worker that was thought dead is ignored', async () => {
    const [all, mark] = [await team(), marks()];
    const first = await all.worker();
    const which = `if ${mark.test('b')}; then ${mark.leave('again')}; ${mark.wait('go')}; echo second`;
    const { ended } = all.start([
      task('b', `${which}; else ${mark.leave('b')}; ${mark.wait('again')}; echo late; fi > b.txt`),
    ]);
    await until(() => mark.count('b'));
    first.child.kill('SIGSTOP');
    await all.worker();
    await until(() => mark.count('again'));
    first.child.kill('SIGCONT');
    await until(() => first.said().includes('given up'));
    mark.put('go');
    expect([(await ended).json.verdict, read(all.root, 'b.txt')]).toEqual(['verified', 'second\n']);
  });

  test.for([
    ['with', ['--appendonly', 'yes', '--appendfsync', 'always']],
    ['without', []],
  ])('Redis is killed and comes back %s its data', async ([, settings]) => {
    const [all, mark] = [await team({ settings: () => settings }), marks()];
    await all.worker();
    const { ended } = all.start(chain(mark));
    await until(() => mark.count('b'));
    await all.redis.stop();
    mark.put('go');
    await all.redis.start();
    expectMergedOnce(all, await ended, mark);
  });

  test('a killed coordinator is resumed, and finds the lane that went on without it', async () => {
    const [all, mark] = [await team(), marks()];
    const worker = await all.worker(undefined, { lostAfterSeconds: 60 });
    const { child, ended } = all.start(chain(mark));
    await until(() => mark.count('b'));
    child.kill('SIGKILL');
    await ended;
    mark.put('go');
    await until(() => worker.said().includes('b: ended'));
    expectMergedOnce(all, await startKeelson(all.root, ['run', '--resume', '--json']).ended, mark);
    expect(mark.count('b')).toBe(1);
  });

  test('Ctrl-C ends the lane on its worker, and the run can be resumed', async () => {
    const [all, mark] = [await team(), marks()];
    const worker = await all.worker();
    const { child, ended } = all.start(chain(mark));
    await until(() => mark.count('b'));
    child.kill('SIGINT');
    expect((await ended).status).toBe(130);
    await until(() => worker.said().includes('b: given up'));
    mark.put('go');
    expectMergedOnce(all, await startKeelson(all.root, ['run', '--resume', '--json']).ended, mark);
  });

  test('Redis that stays away ends the run with its cause', async () => {
    const [all, mark] = [await team({ options: { waitSeconds: 4 } }), marks()];
    await all.worker();
    const { ended } = all.start(chain(mark));
    await until(() => mark.count('b'));
    await all.redis.stop();
    expect((await ended).json).toMatchObject({
      applied: false,
      blocks: [{ message: expect.stringMatching(/cannot be reached/) }],
    });
  });

  test('a closed port, a server that never answers, a bad URL and a missing remote are clear errors', async () => {
    const { root, redis, remote } = await team();
    const mute = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    await once(mute, 'listening');
    onTestFinished(() => mute.close());
    const closed = await freePort();
    for (const [queue, where, message] of [
      [`redis://me:hunter2@127.0.0.1:${closed}`, remote, /redis:\/\/me@127.* cannot be reached .*ECONNREFUSED/],
      [`redis://:hunter2@127.0.0.1:${mute.address().port}`, remote, /no answer in 4 s/],
      ['redis://me:hunter2/x@127.0.0.1:1', remote, /not a Redis URL/],
      [redis.url, `http://me:hunter2@127.0.0.1:${closed}/x.git`, /git remote http:\/\/127.* cannot be used/],
    ]) {
      for (const command of [['worker'], runArgs([task('a', 'true')])]) {
        const { status, stderr } = await startKeelson(root, [...command, '--queue', queue, '--remote', where]).ended;
        expect([status, stderr, stderr.includes('hunter2')]).toEqual([2, expect.stringMatching(message), false]);
      }
    }
  });
});

describe.skipIf(!hasRedis)('trust', () => {
  test('a worker runs only the commands, hosts and repository that it allows', async () => {
    const [all, mark] = [await team({ options: { waitSeconds: 3 } }), marks()];
    const listed = 'echo a > a.txt';
    await all.worker([], { commands: [listed], hosts: [], lostAfterSeconds: 60 });
    const refused = await all.start([task('b', mark.leave('ran'))]).ended;
    expect(refused.json.blocks[0].message).toMatch(/does not allow `echo.*--allow-exec/);
    const hosted = await all.start([task('b', undefined)], undefined, '--host', 'claude').ended;
    expect(hosted.json.blocks[0].message).toMatch(/does not allow the host "claude"/);
    const elsewhere = await all.start([task('a', listed)], undefined, '--remote', bareRemote()).ended;
    expect(elsewhere.json.blocks[0].message).toMatch(/No worker for/);

    // The same repository, written another way. A check that is not listed runs only on the coordinator.
    const tasks = [
      task('a', listed, { check: `${mark.leave('ran$KEELSON_TASK')} && test -f a.txt` }),
      task('b', listed),
    ];
    const done = await all.start(tasks, undefined, '--remote', `file://${all.remote}/`).ended;
    expect([done.json.blocks, done.json.applied, mark.count('ran'), mark.count('rana')]).toEqual([[], true, 1, 0]);
  });

  test('the coordinator verifies the merged tree, whatever passed on a worker', async () => {
    const all = await team();
    await all.worker();
    const tasks = [task('a', 'echo > a.txt', { check: 'test -n "$KEELSON_TASK"' }), task('b', 'echo > b.txt')];
    const { json } = await all.start(tasks, undefined, '--attempts', '1').ended;
    expect(json).toMatchObject({ verdict: 'failed', applied: false, lanes: [{ status: 'done' }, { status: 'done' }] });
  });

  test('TLS and an ACL user work, and the password reaches no output, file or lane', async () => {
    const [keys, password] = [scratchFolder(), 'p@ss/hunter2'];
    const [cert, key] = [join(keys, 'cert.pem'), join(keys, 'key.pem')];
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
      { stdio: 'ignore' },
    );
    const settings = (port) => [
      ...[
        '--port',
        '0',
        '--tls-port',
        String(port),
        '--tls-cert-file',
        cert,
        '--tls-key-file',
        key,
        '--tls-auth-clients',
        'no',
      ],
      ...[
        '--user',
        'default',
        'off',
        '--user',
        'lanes',
        'on',
        `>${password}`,
        '~keelson:*',
        '+@all',
        '-@dangerous',
        '+info',
      ],
    ];
    const all = await team({ settings, options: { tls: { ca: cert } } });
    const urlWith = (secret) => `rediss://lanes:${encodeURIComponent(secret)}@127.0.0.1:${all.redis.port}`;
    const queue = ['--queue', urlWith(password)];
    await expect(all.worker(queue)).rejects.toThrow(/certificate .* not trusted/);
    const worker = await all.worker([...queue, '--allow-exec'], { tls: { ca: cert } });
    const tasks = [task('a', 'env; echo a > a.txt')];
    const wrong = await all.start(tasks, undefined, '--queue', urlWith('hunter2')).ended;
    expect(wrong.stderr).toMatch(/refused the login/);
    const right = await all.start(tasks, undefined, ...queue).ended;
    expect(right.json.verdict).toBe('verified');
    const stored = [all.root, worker.env.HOME].flatMap((folder) =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1')),
    );
    expect([wrong.stdout, wrong.stderr, right.stdout, worker.said(), ...stored].join()).not.toContain('hunter2');
  });
});
