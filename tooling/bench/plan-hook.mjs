// What the plan and spool plugins add to a hook before an edit: node tooling/bench/plan-hook.mjs [ROUNDS]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const rounds = Number(process.argv[2] ?? 41);
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
const env = { PATH: process.env.PATH, HOME: scratch };
const items = Array.from(
  { length: 200 },
  (_, at) => `- id: item-${at}\n  subject: Do part ${at}\n  status: pending\n`,
).join('');
const PROJECTS = {
  'plugins off': { 'config.jsonc': '{"plugins": {"plan": false, "spool": false}}' },
  'no plan': { 'config.jsonc': '{"plugins": {"plan": true, "spool": true}}' },
  '200 items': { 'config.jsonc': '{"plugins": {"plan": true, "spool": true}}', 'prd.yml': items },
};

let calls = 0;
function hook(cwd, fields) {
  const input = JSON.stringify({ session_id: 'bench', cwd, ...fields });
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [ENTRY, 'hook', 'claude'], { cwd, env, input, encoding: 'utf8' });
  if (/deny|systemMessage/.test(stdout) && fields.tool_name) throw new Error(`The call did not pass: ${stdout}`);
  return performance.now() - started;
}
const beforeEdit = (cwd) =>
  hook(cwd, {
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_use_id: `call-${++calls}`,
    tool_input: { file_path: join(cwd, 'a.js'), content: '' },
  });

const times = Object.entries(PROJECTS).map(([name, files]) => {
  const root = join(scratch, name);
  mkdirSync(join(root, '.keelson'), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, '.keelson', file), text);
  execFileSync('git', ['init', '-q'], { cwd: root, env });
  hook(root, { hook_event_name: 'UserPromptSubmit', prompt: 'Fix a.js' });
  for (let warm = 0; warm < 3; warm++) beforeEdit(root);
  return { name, root, ms: [] };
});
for (let round = 0; round < rounds; round++) for (const { root, ms } of times) ms.push(beforeEdit(root));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
console.table(
  times.map(({ name, ms }) => ({
    name,
    ms: median(ms).toFixed(1),
    ratio: median(ms.map((time, at) => time / times[0].ms[at])).toFixed(2),
  })),
);
rmSync(scratch, { recursive: true });
