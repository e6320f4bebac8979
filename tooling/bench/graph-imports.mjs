// Compares where imports lead with the TypeScript compiler's answer.
// node graph-imports.mjs PROJECT TYPESCRIPT, where TYPESCRIPT is the folder of the `typescript` 5 package.
// Link the project's workspaces first, as its package manager does, or the compiler resolves none of them.
import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import internals from './graph-internals.mjs';

const { pathWithin, withCurrent, Workspace } = internals;
const [project, compiler] = process.argv.slice(2);
if (!compiler) throw new Error('Usage: node graph-imports.mjs PROJECT TYPESCRIPT');
const ts = createRequire(import.meta.url)(resolve(compiler));
const root = realpathSync(project);

const options = new Map();
function optionsFor(path) {
  const config = ts.findConfigFile(dirname(path), ts.sys.fileExists);
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  if (!options.has(config))
    options.set(config, config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options);
  return options.get(config) ?? {};
}

const tally = { agree: [], differ: [], onlyOurs: [] };
await withCurrent(new Workspace(root), {}, ({ store: { sources, links } }) => {
  for (const path of [...sources.numbers.keys()].filter((each) => /\.[cm]?tsx?$/.test(each))) {
    const absolute = join(root, path);
    const ours = new Map(links.get(path)?.resolved);
    const theirs = ts.preProcessFile(readFileSync(absolute, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    for (const module of new Set([...theirs, ...ours.keys()])) {
      const { resolvedModule } = ts.resolveModuleName(module, absolute, optionsFor(absolute), ts.sys);
      const expected = resolvedModule && pathWithin(root, resolvedModule.resolvedFileName);
      const found = ours.get(module)?.file;
      const row = `${path}: ${module} -> ${found}, compiler ${expected}`;
      if (sources.numbers.has(expected)) tally[found === expected ? 'agree' : 'differ'].push(row);
      else if (found) tally.onlyOurs.push(row);
    }
  }
});
for (const kind of ['differ', 'onlyOurs']) for (const row of tally[kind].slice(0, 10)) console.log(`${kind}: ${row}`);
const total = tally.agree.length + tally.differ.length;
console.log(`${tally.agree.length} of ${total} agree. ${tally.onlyOurs.length} more lead to a project file only here.`);
