// Whoever has read one plugin can find their way in all of them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';
import { read } from '#rig/scratch.ts';

const MOST_LINES = { 'README.md': 40, 'src/index.ts': 100 };
const PLUGINS = join(CHECKOUT, 'plugins');

const manifestOf = (name) => JSON.parse(read(PLUGINS, `${name}/package.json`));
const packagingOf = ({ license, type, sideEffects, engines, exports, files, scripts }) => {
  return { license, type, sideEffects, engines, exports, files, scripts };
};

describe.for(readdirSync(PLUGINS))('%s', (name) => {
  const folder = join(PLUGINS, name);

  test('is packaged as the others are, under the name of its folder', () => {
    const manifest = manifestOf(name);
    expect(packagingOf(manifest)).toEqual(packagingOf(manifestOf('gates')));
    expect(manifest).toMatchObject({ name: `@keelson/plugin-${name}`, description: expect.stringMatching(/\.$/) });
    expect(read(folder, 'README.md').split('\n')[0]).toBe(`# ${manifest.name}`);
  });

  test('has a short README, and an index that is only a table of contents', () => {
    for (const [file, most] of Object.entries(MOST_LINES)) {
      expect(read(folder, file).trimEnd().split('\n').length, file).toBeLessThanOrEqual(most);
    }
    const index = read(folder, 'src/index.ts');
    expect(index).toMatch(/^export default (definePlugin(<\w+>)?\()?\{\n {2}name: .*\n {2}description:/m);
    expect(/^ {2}options: optionsSchema,$/m.test(index)).toBe(existsSync(join(folder, 'src/options.ts')));
  });

  test('names each file for its job', () => {
    const files = readdirSync(join(folder, 'src'), { recursive: true }).map((file) => file.replaceAll('\\', '/'));
    expect(files.filter((file) => /[A-Z_]|\b(utils?|helpers?|manager|common|misc)\b/.test(file))).toEqual([]);
  });
});
