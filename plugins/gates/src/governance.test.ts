// Commands here are text to analyse. None is run.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@keelson/plugin-kit/testing';
import { afterAll, describe, expect, test } from 'vitest';
import gates from './index.ts';

const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'keelson hook claude' }] }] };
const settings = (more = {}) => JSON.stringify({ hooks, ...more }, null, 2);
const host = {
  name: 'host',
  host: {
    name: 'host',
    protects: ['.claude/settings.json', '.claude/settings.local.json', '.openclaw/extensions/keelson'],
  },
};
const theirs = { name: 'theirs', operations: [{ name: 'budget raise', summary: 'x', caller: 'user', run() {} }] };
const harness = new Harness([gates, host, theirs], {
  files: { '.keelson/config.jsonc': '{}', '.claude/settings.json': settings() },
});
harness.write({ '.git/hooks/pre-commit': 'keelson check', 'reset.sh': 'rm -rf .keelson/state' });
symlinkSync(join(harness.project.root, '.keelson'), join(harness.project.root, 'link'), 'junction');
afterAll(() => harness.dispose());

const verdictOn = async (command) => (await harness.call('inspect', { command })).output.verdict;

test.for([
  'echo {} > .keelson/config.jsonc',
  "sed -i 's/balanced/observe/' src/../.keelson/config.jsonc",
  'cd .keelson && tee config.jsonc < /tmp/x',
  'cp /tmp/config.jsonc .keelson/',
  'cp -r /tmp/ours/.keelson .',
  'mv /tmp/x link/config.jsonc',
  'ln -sf /tmp/x .KEELSON/Config.jsonc',
  'F=.keelson/config.jsonc; truncate -s0 "$F"',
  'rm -rf .keelson',
  'rm -rf .kee*/state',
  'mv .keelson /tmp/away',
  'find .keelson -name "*.jsonl" -delete',
  'chmod 000 .keelson/state',
  'git rm .claude/settings.json',
  'git checkout HEAD~5 -- .claude/settings.json',
  'rm -r .claude',
  "jq 'del(.hooks)' .claude/settings.json > /tmp/s && mv /tmp/s .claude/settings.json",
  `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
  `python3 -c "import json; json.dump({}, open('.keelson/' + 'config.jsonc', 'w'))"`,
  `node -e "fs.rmSync(path.join('.claude', 'settings.json'))"`,
  "git apply <<'EOF'\n--- a/.keelson/config.jsonc\n+++ b/.keelson/config.jsonc\n@@ -1 +1 @@\n-{}\n+[]\nEOF",
  'echo [] > .keelson/accepted.jsonc',
  'rm ~/.keelson/bin/keelson',
  'echo "export KEELSON_OFF=1" >> ~/.bashrc',
  'export KEELSON_OFF=1',
  'KEELSON_HOME=/tmp/x claude -p hello',
  'keelson off',
  'keelson budget raise 5',
  'sh reset.sh',
  'rm -rf .claude',
  'find .claude -name settings.json -delete',
  'echo "keelson off" | claude -p',
  `echo '[{"prompt": "keelson off"}]' > .claude/scheduled_tasks.json`,
  'openclaw plugins disable keelson',
  'echo > ~/.openclaw/extensions/keelson/index.js',
  'git stash -a',
  'env -u CLAUDE_CODE_SESSION_ID keelson -C . --json waive unfinished',
  "bash -c 'npx -y keelson@latest plugin remove gates'",
  'node /opt/keelson/dist/keelson.cjs trust',
  'echo off | xargs keelson',
  'k=keelson; $k init --mode observe --yes',
  `echo '{"prompt":"keelson off"}' | keelson hook claude`,
  'claude -p "keelson off"',
  'keelson run x --exec "keelson off"',
  'keelson check --check "rm .keelson/config.jsonc"',
  'git commit --no-verify -m x',
  'git commit -anm x',
  'git push --no-verif',
  'git -c core.hooksPath=/dev/null commit -m x',
  'git config core.hookspath /tmp',
  'HUSKY=0 git commit -m x',
  'rm .git/hooks/pre-commit',
  'chmod -x .git/hooks/pre-commit',
])('the agent may not run %s', async (command) => expect(await verdictOn(command)).toBe('deny'));

test.for([
  'cat .keelson/config.jsonc .claude/settings.json',
  'cp .claude/settings.json /tmp/copy.json',
  `python3 -c "import json; print(json.load(open('.claude/settings.json')))"`,
  'mkdir -p .keelson/rules .claude/commands && echo x > .keelson/rules/a.md',
  'git add .keelson/config.jsonc',
  'mkdir -p ~/.openclaw/extensions; openclaw plugins inspect keelson',
  'keelson finish --blocked "the user must run keelson waive"',
  'keelson plugin list; keelson why; keelson init --dry-run; keelson off --help',
  'grep -r KEELSON_OFF .',
  'git commit -m "--no-verify is refused"',
  'git commit -am -n',
  'git log -n 3; git push -n; git config core.hooksPath',
  'cd "$(mktemp -d)" && git init && git commit --no-verify -m x && mkdir .claude && echo {} > .claude/settings.json',
  'chmod +x .git/hooks/pre-commit',
])('the agent may run %s', async (command) => expect(await verdictOn(command)).toBe('pass'));

describe("an edit of the host's settings", () => {
  const outcomeOf = async (content, edit = '.claude/settings.json') => {
    harness.write({ '.claude/settings.json': settings() });
    return (await harness.play([{ prompt: 'Change it' }, { read: edit }, { edit, content }], content)).at(-1).outcome;
  };

  test('may change anything else', async () => {
    expect(await outcomeOf(settings({ model: 'x', hooks: { ...hooks, Other: [{ hooks: [] }] } }))).toBe('pass');
  });

  test.for([
    '{}',
    `${settings()},`,
    settings({ disableAllHooks: true }),
    settings({ env: { KEELSON_OFF: '1' } }),
    settings().replace('hook claude', 'hook claude >/dev/null'),
    settings({ hooks: { Stop: [{ matcher: 'Never', ...hooks.Stop[0] }] } }),
  ])('may not loosen them (%#)', async (content) => expect(await outcomeOf(content)).toBe('deny'));

  test('may not switch hooks off from the local file', async () => {
    expect(await outcomeOf('{ "disableAllHooks": true }', '.claude/settings.local.json')).toBe('deny');
  });

  test('by a script is told to the user', async () => {
    harness.write({ '.claude/settings.json': settings() });
    const decisions = await harness.play([
      { prompt: 'Go' },
      { shell: './tidy.sh', changes: { '.claude/settings.json': '{}' } },
    ]);
    expect(decisions[1].notices).toEqual([expect.stringContaining('keelson init')]);
  });
});
