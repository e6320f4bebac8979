// Runs before every test file: no test may see this machine's home folder, git set-up or agent session.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-test-')));
const home = join(root, 'home');
const temp = join(root, 'tmp');
mkdirSync(home);
mkdirSync(temp);

for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|CODEX|OPENAI|KEELSON|GIT_|XDG_|npm_|FORCE_COLOR)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  TMPDIR: temp,
  TEMP: temp,
  TMP: temp,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
  npm_config_update_notifier: 'false',
});

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
