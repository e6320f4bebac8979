import { Harness } from '@keelson/plugin-kit/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { git } from '#rig/scratch.ts';
import graphify from '../index.ts';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const files = {
  'api/retry.ts': `// Waits longer each time.\nexport function nextDelay(attempt) {}\nconst auth = '${TOKEN}';`,
  'api/client.ts': "import { nextDelay } from './retry';\nnextDelay(1); // a => b",
  'ui/spinner.ts': 'export const spin = () => nextDelay(0)',
  'ui/twin.ts': 'export const spin = () => nextDelay(0)',
  'test/retry.test.ts': "import '../api/retry';\nit('survives a flapping upstream')",
  'pkg/one/io.py': 'pass',
  'pkg/two/io.py': 'pass',
};

let harness = new Harness([]);
beforeAll(() => {
  harness.dispose();
  harness = new Harness([graphify], { files, options: { graphify: { disciplines: { front: ['ui'] } } } });
  harness.write({ 'ui/twin.ts': `${files['ui/twin.ts']};` });
  git(harness.project.root, 'commit', '-qam', 'Stop the flicker');
});
afterAll(() => harness.dispose());

describe('query', () => {
  it.each([
    ['a symbol over its users', 'nextDelay', 'api/retry.ts'],
    ['the code that a fitting test is about', 'flapping upstream', 'api/retry.ts'],
    ['what a commit with such words changed', 'spin flickers', 'ui/twin.ts'],
    ['what only a commit speaks of', 'flicker', 'ui/twin.ts'],
    ['the file in a stack trace', 'Crash\n  File "C:\\site-packages\\pkg\\two\\io.py", line 1', 'pkg/two/io.py'],
    ['a dotted module', 'pkg.two.io.read fails', 'pkg/two/io.py'],
    ['a discipline', '@front nextDelay spinner', 'ui/spinner.ts'],
  ])('puts first among the code %s', async (_, text, expected) => {
    const { files: found } = (await harness.call('graph query', { text })).output;
    expect(found.find((file) => !file.startsWith('test/'))).toBe(expected);
  });

  it('finds a test when that is what is asked for', async () => {
    expect((await harness.call('graph query', { text: 'test of a flapping upstream' })).output.files[0]).toBe(
      'test/retry.test.ts',
    );
  });
});

describe('codesearch', () => {
  const shown = async (input) => (await harness.call('codesearch', input)).text().split('\n');

  it.each([
    [
      { text: 'nextDelay', limit: 1 },
      ['api/retry.ts:2: export function nextDelay(attempt) {}', expect.stringContaining('more')],
    ],
    [
      { text: 'nextdelay', path: 'client.*' },
      [expect.stringMatching(/^api.client.ts:1:/), expect.stringMatching(/^api.client.ts:2:/)],
    ],
    [{ text: 'waiting long' }, ['api/retry.ts:1: // Waits longer each time.']],
    [{ text: 'ttemp' }, ['api/retry.ts:2: export function nextDelay(attempt) {}']],
    [{ text: 'a => b' }, ['api/client.ts:2: nextDelay(1); // a => b']],
    [{ text: 'Delay\\([1-9]', regex: true }, ['api/client.ts:2: nextDelay(1); // a => b']],
    [{ path: '*.py' }, ['pkg/one/io.py', 'pkg/two/io.py']],
    [{ text: 'zebra' }, ['Nothing in the graph matches.']],
  ])('answers %j', async (input, lines) => {
    expect(await shown(input)).toEqual(lines);
  });

  it('tells an exact hit from a likely one, and shows no secret', async () => {
    const hitsOf = async (text) => (await harness.call('codesearch', { text })).output.hits;
    expect(await hitsOf('waits longer')).toMatchObject([{ exact: true }]);
    expect(await hitsOf('longer waits')).toMatchObject([{ exact: false }]);
    expect(await hitsOf('auth')).toMatchObject([{ line: 3, text: expect.not.stringContaining(TOKEN) }]);
  });

  it('refuses a broken pattern, and nothing at all', async () => {
    await expect(shown({ text: '(', regex: true })).rejects.toThrow('Leave out --regex');
    await expect(shown({})).rejects.toThrow('--path');
  });
});
