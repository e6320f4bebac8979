import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { write } from '#rig/scratch.ts';
import { FOLDER, startSpool } from '../test/spool.ts';

const UNKNOWN = { '.keelson/mutables.yml': '- id: cents\n  claim: Amounts are cents\n  status: unknown\n' };

function session(setup) {
  const spool = startSpool(setup);
  onTestFinished(spool.stop);
  const agent = hookSession(spool.root);
  agent.prompt('Fix split');
  const job = (id, code) => {
    const { decision, after } = agent.write(`${FOLDER}/in/bash/${id}.sh`, code);
    expect(decision).toBe('pass');
    return spool.result(id).then((result) => ({ ...result, after }));
  };
  return { spool, agent, job };
}

test("an agent's jobs pass its gates, count as evidence, and are its run's changes", async () => {
  const { spool, agent, job } = session({ files: UNKNOWN });
  expect(await job(1, 'echo x > src/new.js')).toMatchObject({
    error: 'refused',
    stderr: expect.stringMatching(/still unknown/),
  });
  expect(existsSync(join(spool.root, 'src/new.js'))).toBe(false);

  write(spool.root, { [`${FOLDER}/out/9.json`]: '{"v": 1, "exitCode": 0, "witnesses": true}' });
  const { after } = await job(2, 'grep -c cents src/split.js');
  expect(JSON.stringify([after, agent.read('package.json').after])).toMatch(/job 2 exited with 0.*--- stdout ---/);
  expect(
    ['spool:1', 'spool:9', 'spool:2'].map((proof) => agent.run(['mutable', 'witness', 'cents', proof]).status),
  ).toEqual([1, 1, 0]);

  expect((await job(3, 'echo x >> src/receipt.js')).stderr).toMatch(/unread/);
  expect((await job(4, 'echo x > src/new.js')).exitCode).toBe(0);
  expect(agent.stop().reason).toMatch(/src\/new.js/);

  await spool.run('pause', 'Round up or down?', 'p').then(() => agent.send('SessionEnd'));
  expect([spool.out(4, 'json'), spool.out('p', 'json') === '']).toEqual(['', false]);
});

test('a job with no session meets the rules that need no run', async () => {
  const spool = startSpool({ files: UNKNOWN });
  onTestFinished(spool.stop);
  const refusals = await Promise.all([
    spool.run('bash', 'echo x > src/new.js'),
    spool.run('nodejs', `require('fs').writeFileSync('.keelson/config.jsonc', '{}')`),
  ]);
  expect(refusals.map(({ exitCode, error }) => [exitCode, error])).toEqual(Array(2).fill([126, 'refused']));
});

test('in strict mode only git, gh and keelson run outside a running spool, which the agent cannot start or stop', async () => {
  const { spool, agent, job } = session({ options: { strict: { spoolOnly: true } } });
  expect(agent.shell('git status && npm test').reason).toMatch(/this runs npm.*spool wait N/s);
  const direct = `cd . && git log; gh pr list; echo ls > ${FOLDER}/in/bash/7.sh; keelson spool wait 7`;
  expect(agent.shell(direct).decision).toBe('pass');
  expect((await job(1, 'node --version')).exitCode).toBe(0);
  expect(agent.shell('keelson spool stop').decision).toBe('deny');
  expect(agent.run(['spool', 'stop']).status).toBe(2);
  spool.stop();
  expect(keelson(spool.root, ['spool', 'status', '--json']).json.state).toBe('stopped');
  expect(agent.shell('npm test').decision).toBe('pass');
});
