// Rules and scars on real inputs: node tooling/bench/rules.mjs DATA [REPOSITORY...]
// DATA holds developer-prompts.jsonl. Each REPOSITORY is a git repository, bare or not, with rule files for some host.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [data, ...repositories] = process.argv.slice(2);
const checkout = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

const outfile = join(scratch, 'parts.cjs');
await build({
  stdin: { contents: "export * from './plugins/evolution/src/scars/match.ts';", resolveDir: checkout },
  ...{ outfile, bundle: true, platform: 'node', conditions: ['keelson-source'], mainFields: ['module', 'main'] },
});
const { matching } = (await import(pathToFileURL(outfile))).default;
const prompts = readFileSync(join(data, 'developer-prompts.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

// Each prompt that changed a file stands for a scar's request, and meets the prompts of all other sessions.
let [pairs, warned] = [0, 0];
const scars = prompts.filter((each) => each.files_edited > 0).filter((_, at) => at % 4 === 0);
for (const { prompt: task, session } of prompts) {
  const others = scars
    .filter((scar) => scar.session !== session)
    .map(({ prompt }) => ({ task: prompt.slice(0, 200), paths: [] }));
  pairs += others.length;
  warned += matching(others, { task, files: [] }).length;
}
console.log(`a scar's words match ${warned} of ${pairs} prompts from other sessions`);

const RULE_FILE = /(^|\/)(\.(cursor|claude)\/rules\/.*\.mdc?|AGENTS\.md|CLAUDE\.md|\.cursorrules)$/;
const totals = { files: 0, loaded: 0, naming: 0, withGlobs: 0 };
for (const [number, repository] of repositories.entries()) {
  const git = (...args) => execFileSync('git', ['-C', repository, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
  const root = join(scratch, String(number));
  const paths = git('ls-tree', '-r', '-z', '--name-only', 'HEAD').split('\0');
  // A loose collection of Cursor rules is read as one project's.
  const files = paths.flatMap((path) =>
    RULE_FILE.test(path) ? [[path, path]] : path.endsWith('.mdc') ? [[path, `.cursor/rules/${path}`]] : [],
  );
  const texts = new Map(files.map(([from, to]) => [to, git('show', `HEAD:${from}`)]).filter(([, text]) => text.trim()));
  mkdirSync(root);
  for (const [path, text] of texts) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const list = [join(checkout, 'apps/cli/dist/keelson.cjs'), '-C', root, 'rules', 'list', '--json'];
  const env = { PATH: process.env.PATH, HOME: scratch };
  const { items, warnings = [] } = JSON.parse(execFileSync(process.execPath, list, { env, encoding: 'utf8' }));
  for (const warning of warnings) console.log(warning);
  for (const [path, text] of texts) {
    const item = items.find(({ id }) => id === path);
    const namesGlobs = /^(globs|paths):(\s+- )?[ "'[]*[\w*.{/]/m.test(/^---\r?\n[\s\S]*?\n---/.exec(text)?.[0] ?? '');
    if (!item || namesGlobs !== !!item.paths) console.log(`missed: ${repository} ${path}`);
    totals.files += 1;
    totals.loaded += Number(!!item);
    totals.naming += Number(namesGlobs);
    totals.withGlobs += Number(namesGlobs && !!item?.paths);
  }
}
console.log(
  `${totals.loaded} of ${totals.files} rule files load, ${totals.withGlobs} of ${totals.naming} with their globs`,
);
