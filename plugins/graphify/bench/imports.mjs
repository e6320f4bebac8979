// Compares where imports lead with the TypeScript compiler's answer. The project is only read.
// node imports.mjs PROJECT TYPESCRIPT, where TYPESCRIPT is the folder of the `typescript` 5 package.
import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import internals from './internals.mjs';

const { Names, pathWithin, readSource } = internals;
const [project, compiler] = process.argv.slice(2);
if (!compiler) throw new Error('Usage: node imports.mjs PROJECT TYPESCRIPT');
const ts = createRequire(import.meta.url)(resolve(compiler));
const root = realpathSync(project);

const paths = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 })
  .split('\0')
  .filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile());
const files = new Set(paths);
const sources = [];
for (const path of paths) sources.push(await readSource(path, '', readFileSync(join(root, path))));
const settings = new Map(sources.filter(({ setting }) => setting).map(({ path, setting }) => [path, setting]));
const names = new Names(sources, { files, settings, warn() {} });

const options = new Map();
function optionsFor(path) {
  const config = ts.findConfigFile(dirname(path), ts.sys.fileExists);
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  if (!options.has(config))
    options.set(config, config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options);
  return options.get(config) ?? {};
}

const tally = { agree: [], differ: [], onlyOurs: [] };
for (const { path, outline } of sources.filter(({ path }) => /\.[cm]?tsx?$/.test(path))) {
  const absolute = join(root, path);
  const ours = new Set(outline?.imports.map(({ module }) => module));
  const theirs = ts.preProcessFile(readFileSync(absolute, 'utf8')).importedFiles.map(({ fileName }) => fileName);
  for (const module of new Set([...theirs, ...ours])) {
    const { resolvedModule } = ts.resolveModuleName(module, absolute, optionsFor(absolute), ts.sys);
    const expected = resolvedModule && pathWithin(root, resolvedModule.resolvedFileName);
    const found = ours.has(module) ? names.file(path, module)[0]?.file : undefined;
    const row = `${path}: ${module} -> ${found}, compiler ${expected}`;
    if (files.has(expected)) tally[found === expected ? 'agree' : 'differ'].push(row);
    else if (found) tally.onlyOurs.push(row);
  }
}
for (const kind of ['differ', 'onlyOurs']) for (const row of tally[kind].slice(0, 10)) console.log(`${kind}: ${row}`);
const total = tally.agree.length + tally.differ.length;
console.log(`${tally.agree.length} of ${total} agree. ${tally.onlyOurs.length} more lead to a project file only here.`);
