import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { ENTRY, hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { configIn } from '../src/config-shape.ts';

const CONFIG = '.keelson/config.jsonc';

test.for([
  ['{\n"mdoe": "strict" }', /config\.jsonc:2: "mdoe" is not a setting.* Did you mean "mode"\?$/],
  ['{\n\n"mode": "strickt" }', /config\.jsonc:3: mode: .* Did you mean "strict"\?$/],
  ['{ "preset": "review" }', /config\.jsonc:1: preset: .* Did you mean "review-only"\?$/],
  ['{ "colour": 1 }', /"colour" is not a setting.* Correct that line\.$/],
  ['null', /config\.jsonc:1: /],
])('%j is refused with its line, and a suggestion where one is near', async ([text, said]) => {
  await expect(configIn(text)).rejects.toThrow(said);
});

test("a plugin's misspelt option is a warning, and its wrong value an error, each with its line", () => {
  const root = scratchFolder();
  write(root, { [CONFIG]: '{ "plugins": {\n"gates": {\n"strct": {} } } }' });
  expect(keelson(root, ['config']).stderr).toMatch(
    /config\.jsonc:3: gates has no option "strct".* Did you mean "strict"\?/,
  );
  write(root, { [CONFIG]: '{ "plugins": {\n"gates": {\n\n"strict": 7 } } }' });
  expect(keelson(root, ['classify', 'hi'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/config\.jsonc:4: gates\.strict/),
  });
});

test("a preset is a starting point under the project's own settings", () => {
  const root = scratchFolder({ [CONFIG]: '{ "preset": "Minimal", "plugins": { "route": true } }' });
  expect(keelson(root, ['plugin', 'add', 'memory']).status).toBe(0);
  expect(read(root, CONFIG)).toContain('"memory": true');
  const { mode, plugins } = keelson(root, ['config', '--json']).json;
  const on = ['gates', 'route', 'memory', 'graphify'].map((name) => plugins[name] !== false);
  expect([mode, on]).toEqual(['balanced', [true, true, true, false]]);
});

test.skipIf(process.platform === 'win32')('bash completes commands, subcommands, flags and their values', () => {
  const script = `keelson() { "$NODE" "$ENTRY" "$@"; }; eval "$(keelson completion bash)"
    at() { COMP_WORDS=(keelson "$@"); COMP_CWORD=$#; _keelson; echo "\${COMPREPLY[*]}"; }
    at class; at plugin n; at init --dry; at init --mode ''; at --json completion z; at replay ''`;
  const env = { ...process.env, NODE: process.execPath, ENTRY };
  const { stdout } = spawnSync('bash', ['-c', script], { cwd: scratchFolder(), env, encoding: 'utf8' });
  expect(stdout.split('\n')).toEqual(['classify', 'new', '--dry-run', 'observe balanced strict', 'zsh', '', '']);
});

describe("a project's own version of a bundled plugin", () => {
  const installed = (version, engines = {}) => ({
    'node_modules/@keelson/plugin-intake/package.json': JSON.stringify({
      version,
      engines,
      exports: { import: './index.mjs' },
    }),
    'node_modules/@keelson/plugin-intake/index.mjs': `export default { name: 'memory-free', operations: [] };`,
  });
  const memory = (version, engines = {}) => ({
    'node_modules/@keelson/plugin-memory/package.json': JSON.stringify({
      version,
      engines,
      exports: { import: './index.mjs' },
    }),
    'node_modules/@keelson/plugin-memory/index.mjs': `export default { name: 'memory',
      provides: [{ id: 'keelson.dev/memoryRecallPacket/v1', stage: 'Fetch', optional: true },
        { id: 'keelson.dev/memoryKeptPacket/v1', stage: 'Evolution', optional: true }],
      operations: [{ name: 'recall', summary: '', run: () => 'from the project' }] };`,
  });

  test('serves once it is trusted, and each new version has to be trusted again', () => {
    const root = scratchRepo({ '.gitignore': 'node_modules', ...memory('0.2.0') });
    expect(keelson(root, ['plugin', 'list']).stdout).toMatch(/memory .*has version 0\.2\.0, which `keelson trust`/);
    expect(keelson(root, ['trust', '--json']).json).toEqual({ trusted: ['memory'] });
    expect(keelson(root, ['recall', '--json']).json).toBe('from the project');
    expect(hookSession(root).prompt('What does this do?')).toBeUndefined();
    write(root, memory('0.3.0'));
    expect(keelson(root, ['recall', 'x', '--json']).json).toMatchObject({ hits: [] });
  });

  test('is refused in a sentence when it needs another Keelson, or is another plugin', () => {
    const root = scratchFolder({ ...memory('9.0.0', { keelson: '>=9' }), ...installed('1.0.0') });
    const refusal =
      /^keelson: @keelson\/plugin-memory 9\.0\.0 needs Keelson >=9 and this is [\d.]+, so it is not used\.\n$/;
    expect(keelson(root, ['plugin', 'add', 'memory'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(refusal),
    });
    expect(keelson(root, ['plugin', 'add', 'intake']).stderr).toContain('calls itself "memory-free"');
  });
});
