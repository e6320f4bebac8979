// Imports point down only: app -> plugins -> packages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';

const members = ['apps', 'plugins', 'packages'].flatMap((layer) =>
  readdirSync(join(CHECKOUT, layer)).map((name) => {
    const folder = join(CHECKOUT, layer, name);
    return { layer, folder, ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) };
  }),
);
const layerOf = (name) => members.find((member) => member.name === name)?.layer;

const sourcesOf = (folder) =>
  readdirSync(join(folder, 'src'), { recursive: true }).filter((file) => /(?<!\.test|\.cases)\.ts$/.test(file));

function importsOf({ folder }) {
  return sourcesOf(folder).flatMap((file) => {
    const source = readFileSync(join(folder, 'src', file), 'utf8');
    const found = source.matchAll(
      /^(?:(?:import|export) [^'`;=]* from |import |\} from )'([^']+)';$|\bimport\('([^']+)'\)/gm,
    );
    return [...found].map(([, fixed, late]) => ({ file: join(folder, 'src', file), path: fixed ?? late }));
  });
}

test.for(members)('$name imports only what it declares, and nothing above or beside it', (member) => {
  const declared = { ...member.dependencies, ...(member.layer === 'apps' && member.devDependencies) };
  const imports = importsOf(member);
  const wrong = imports.filter(({ file, path }) => {
    if (path.startsWith('node:')) return false;
    if (path.startsWith('.')) return relative(member.folder, join(dirname(file), path)).startsWith('..');
    const name = /^(@[^/]+\/)?[^/]+/.exec(path)[0];
    const pointsUp = member.layer !== 'apps' && ['apps', 'plugins'].includes(layerOf(name));
    // A built-in plugin has only the API that third parties have.
    return !(name in declared) || pointsUp || (member.layer === 'plugins' && name === '@keelson/kernel');
  });
  expect(imports.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});

// The command also declares the optional plugins, which it packs and does not import.
test.for(members.filter(({ layer }) => layer !== 'apps'))('$name needs all that it declares', (member) => {
  const code = sourcesOf(member.folder).map((file) => readFileSync(join(member.folder, 'src', file), 'utf8'));
  const unused = Object.keys(member.dependencies ?? {}).filter((name) => !code.some((text) => text.includes(name)));
  expect(unused).toEqual([]);
});

test('no circle of imports runs through the app, not even one of types', () => {
  const app = members.find(({ layer }) => layer === 'apps');
  const edges = importsOf(app).filter(({ path }) => path.startsWith('.'));
  const cleared = new Set();
  const walk = (file, way) => {
    const circle = way.includes(file) ? [...way.slice(way.indexOf(file)), file] : [];
    expect(circle.map((each) => relative(app.folder, each))).toEqual([]);
    if (cleared.has(file)) return;
    for (const edge of edges) if (edge.file === file) walk(join(dirname(file), edge.path), [...way, file]);
    cleared.add(file);
  };
  for (const { file } of edges) walk(file, []);
});

test("no module exports a variable, whose later values the command's other parts would not see", () => {
  const files = members.flatMap(({ folder }) => sourcesOf(folder).map((file) => join(folder, 'src', file)));
  expect(files.filter((file) => /^export (let|var) /m.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test('the root package, which installs the command from a checkout, has its dependencies', () => {
  const { dependencies } = members.find(({ name }) => name === '@keelson/cli');
  expect(JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'))).toMatchObject({ dependencies });
});

test.for(members)('$name has tests of its own, which run alone', ({ folder, scripts }) => {
  const files = ['src', 'test'].flatMap((name) =>
    existsSync(join(folder, name)) ? readdirSync(join(folder, name), { recursive: true }) : [],
  );
  expect(files.filter((file) => /(?<!\.slow)\.test\.ts$/.test(file))).not.toEqual([]);
  expect(scripts.test).toBe('node ../../tooling/scripts/test.mjs');
});
