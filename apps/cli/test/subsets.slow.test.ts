// Whichever plugins are on, an agent that does as it is told gets its work done and can stop.
import { Harness } from '@keelson/plugin-kit/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN } from '../src/built-in.ts';

const plugins = await Promise.all(Object.values(BUILT_IN).map(async (load) => (await load()).default));
const names = plugins.map(({ name }) => name);
const commandsOf = (chosen) => chosen.flatMap(({ operations = [] }) => operations.map(({ name }) => name));

const PATHS = ['src/auth/login.js', 'src/a.js', 'src/b.js', 'src/c.js'];
const INPUTS = {
  plan: {
    outcome: 'Log in',
    criteria: [{ text: 'It loads' }],
    files: PATHS.map((path) => ({ path, why: 'part of it' })),
  },
  finish: {},
};

async function work(off, mode) {
  const harness = new Harness(plugins, { off, project: { mode, checks: ['node src/a.js'] } });
  const missing = commandsOf(plugins.filter(({ name }) => off.includes(name)));
  const take = async (step) => {
    for (let tries = 0; tries < 5; tries++) {
      const [{ outcome, reason = '', context, notices }] = await harness.play([step]);
      const told = [reason, ...context].join('\n');
      expect(
        missing.filter((name) => new RegExp(`keelson ${name}\\b`).test(told)),
        told,
      ).toEqual([]);
      expect(notices.join()).not.toMatch(/failed at|did not provide|let the agent stop/);
      if (outcome === 'pass') return;
      if (reason.includes('(dirty_tree)')) {
        harness.git('add', 'src');
        harness.git('commit', '-qm', 'Log in');
        continue;
      }
      const [, command] = /repairAction: .*?keelson (plan|finish)/s.exec(reason) ?? [];
      expect([outcome, command], reason).toEqual(['deny', expect.any(String)]);
      await harness.call(command, INPUTS[command], 'session');
    }
    expect.unreachable(`${JSON.stringify(step)} stays refused`);
  };
  try {
    await take({ prompt: 'Add password login to the app' });
    for (const edit of PATHS) await take({ edit, content: 'exports.ready = true;\n' });
    await take({ stop: 'Done.' });
    expect((await harness.run()).state.closed).toBeDefined();
  } finally {
    harness.dispose();
  }
}

test.for(['spine', 'verify', 'gates'])('without %s', (name) => work([name], 'balanced'));

test('with any subset of the plugins', { timeout: 600_000 }, async () => {
  const modes = fc.constantFrom('balanced', 'strict');
  const numRuns = Number(process.env.SUBSETS ?? 10);
  await fc.assert(fc.asyncProperty(fc.subarray(names), modes, work), { numRuns, seed: 1, endOnFailure: true });
});
