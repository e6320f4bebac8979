import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { ADD, BROKEN_ADD, governed, manifest, testFile } from '../../test/projects.ts';
import { throughAllPackages } from './packages.ts';

const TURBO = createRequire(new URL('../../../../tooling/package.json', import.meta.url)).resolve('turbo');
const CUT = ' Tasks:    0 successful, 2 total\n';

test.each([
  ['npx --no -- turbo run test', CUT, 'npx --no -- turbo run test --continue'],
  ['turbo test -- --ci', CUT, 'turbo test --continue -- --ci'],
  ['pnpm -r lint --quiet', 'ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL', 'pnpm --no-bail -r lint --quiet'],
  ['turbo run test --continue', CUT, undefined],
  ['turbo run test', `Running test in 1 packages\n${CUT}`, undefined],
])('what %j left out', (command, output, rest) => {
  expect(throughAllPackages(command, output, scratchFolder())).toBe(rest);
});

test.skipIf(process.platform === 'win32')(
  "under turbo, one package's old failure does not hide a new one in the next",
  async () => {
    const member = (name: string, condition: string, more = {}) => ({
      [`packages/${name}/package.json`]: manifest('node add.test.js', { name, ...more }),
      [`packages/${name}/add.js`]: "module.exports = require('../../add.js');\n",
      [`packages/${name}/add.test.js`]: testFile({ [name]: condition }),
    });
    const files = {
      '.gitignore': '.turbo\nnode_modules\n',
      'package.json': JSON.stringify({ name: 'top', packageManager: 'npm@10.0.0', workspaces: ['packages/*'] }),
      'turbo.json': JSON.stringify({ tasks: { test: { dependsOn: ['^test'] } } }),
      'add.js': ADD,
      ...member('old', 'add(0, 0) === 1'),
      ...member('later', 'add(1, 2) === 3', { dependencies: { old: '*' } }),
    };
    const checks = [`TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1 ${TURBO} run test --cache=local:rw`];
    const { verdict, evidence } = await governed({ 'add.js': BROKEN_ADD }, { files, project: { checks } });
    expect([verdict, evidence[0]?.failures?.toSorted()]).toEqual(['failed', ['later', 'old']]);
  },
);
