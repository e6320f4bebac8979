// Installs in real projects' configs, and takes it out again: node tooling/bench/install.mjs FOLDER
// FOLDER has one folder for each project, with its agent configs at their own paths.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const HOSTS = ['claude', 'codex', 'cursor', 'openclaw'].flatMap((host) => ['--host', host]);
const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Give a folder of projects.');
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));

function contents(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => !/^\.keelson\b/.test(path));
  const read = (path, stats = lstatSync(path)) =>
    stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : stats.isFile() ? readFileSync(path, 'latin1') : null;
  return new Map(paths.sort().map((path) => [path, read(join(root, path))]));
}

const same = (a, b) => JSON.stringify([...a]) === JSON.stringify([...b]);

/** Nothing was deleted or moved: the old bytes are all there, in order. */
function onlyAdds(before, after) {
  let at = 0;
  for (let index = 0; index < after.length; index++) if (after[index] === before[at]) at++;
  return at >= before.length;
}

/** An edit as a user would make it, to each file that they had. */
function edited(path, text) {
  if (path.endsWith('.json')) return text.replace('{', '{ "mine": true,');
  return path.endsWith('.toml') || path.endsWith('.md') ? `# mine\n${text}` : text;
}

function trial(name) {
  const [root, home] = ['project', 'home'].map((part) => join(scratch, name, part));
  cpSync(join(folder, name), root, { recursive: true, verbatimSymlinks: true });
  mkdirSync(home);
  const openclaw = join(root, '.openclaw/openclaw.json');
  const env = { HOME: home, PATH: process.env.PATH, ...(existsSync(openclaw) && { OPENCLAW_CONFIG_PATH: openclaw }) };
  const run = (...args) => {
    const { status, stdout } = spawnSync(process.execPath, [ENTRY, ...args, '--yes', '--json'], {
      cwd: root,
      env,
      maxBuffer: 1 << 26,
    });
    return { status, ...JSON.parse(stdout) };
  };
  const before = contents(root);
  const first = run('init', ...HOSTS);
  if (first.status !== 0)
    return same(before, contents(root)) ? `refused: ${first.error.message}` : 'FAILED: refused, and changed files';
  const after = contents(root);
  const damaged = [...before].find(([path, text]) => text !== null && !onlyAdds(text, after.get(path)));
  if (damaged) return `FAILED: init took bytes from ${damaged[0]}`;
  if (run('init', ...HOSTS).changes.length > 0) return 'FAILED: a second init changed files';
  run('uninstall');
  if (!same(before, contents(root)) || contents(home).size > 0) return 'FAILED: uninstall left a trace';

  run('init', ...HOSTS);
  const expected = new Map(before);
  for (const [path, text] of before) {
    const file = join(root, path);
    if (!existsSync(file) || !lstatSync(file).isFile() || !/"|^#/m.test(text) || /^(\.\.?\/)?AGENTS\.md$/.test(text))
      continue;
    writeFileSync(file, edited(path, readFileSync(file, 'latin1')), 'latin1');
    expected.set(path, edited(path, text));
  }
  run('uninstall');
  const left = contents(root);
  const differs = [...left].find(([path, text]) => expected.get(path) !== text);
  return same(expected, left) ? 'ok' : `FAILED: after an edit, uninstall left other bytes in ${differs?.[0]}`;
}

const names = readdirSync(folder);
const outcomes = names.map(trial);
for (const [at, outcome] of outcomes.entries()) if (outcome !== 'ok') console.log(`${names[at]}: ${outcome}`);
const files = names.flatMap((name) =>
  [...contents(join(folder, name)).values()].filter((text) => text !== null),
).length;
console.log(
  `${outcomes.filter((outcome) => outcome === 'ok').length} of ${names.length} projects (${files} files) passed every step.`,
);
rmSync(scratch, { recursive: true });
process.exitCode = outcomes.some((outcome) => outcome.startsWith('FAILED')) ? 1 : 0;
