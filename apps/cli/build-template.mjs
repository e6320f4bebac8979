// Packs what `keelson plugin new` writes: the template, and the built plugin kit, so that a new plugin is typed and
// tested against this very Keelson and needs no registry for it.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

const here = fileURLToPath(new URL('.', import.meta.url));
const KIT = ['plugin-kit', 'contracts', 'kernel', 'protocol', 'workspace'];
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

const filesIn = (folder, prefix) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [prefix + path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]);

function kitPackage(name) {
  const folder = join(here, '../../packages', name);
  const { scripts: _, devDependencies: __, dependencies, ...described } = readJson(folder, 'package.json');
  const rangeOf = (dependency) =>
    dependency.startsWith('@keelson/')
      ? `file:../${dependency.split('/')[1]}`
      : `^${readJson(folder, 'node_modules', dependency, 'package.json').version}`;
  const ranges = Object.fromEntries(Object.keys(dependencies).map((dependency) => [dependency, rangeOf(dependency)]));
  const built = filesIn(join(folder, 'dist'), `kit/${name}/dist/`).filter(([path]) => !path.endsWith('.json'));
  return [[`kit/${name}/package.json`, json({ ...described, dependencies: ranges })], ...built];
}

const files = Object.fromEntries([...filesIn(join(here, 'template'), ''), ...KIT.flatMap(kitPackage)]);
writeFileSync(join(here, 'dist/template.json.gz'), gzipSync(JSON.stringify(files), { level: 9 }));
