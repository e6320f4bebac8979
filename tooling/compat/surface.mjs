// What the docs let a program be written against, one line each: exports, commands, flags, options, tools and JSON fields.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { shownBy } from './documented.mjs';

export const SURFACE_FILE = new URL('surface.txt', import.meta.url);

const MAX_DEPTH = 4;
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function packagesIn(checkout) {
  const folders = ['packages', 'plugins'].flatMap((layer) =>
    readdirSync(join(checkout, layer)).map((name) => join(checkout, layer, name)),
  );
  return folders
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => ({ folder, ...readJson(join(folder, 'package.json')) }));
}

/** An entry with a `*` stands for each module in the package's `src`. */
function subpaths(folder, path, source) {
  if (!path.includes('*')) return [[path, source]];
  const names = readdirSync(join(folder, 'src')).flatMap((file) => /^[\w-]+(?=\.ts$)/.exec(file) ?? []);
  return names.map((name) => [path.replace('*', name), source.replace('*', name)]);
}

function exportLines(checkout) {
  const entries = new Map(
    packagesIn(checkout).flatMap(({ folder, name, exports }) =>
      Object.entries(exports)
        .flatMap(([path, { 'keelson-source': source }]) => (source ? subpaths(folder, path, source) : []))
        .map(([path, source]) => [name + path.slice(1), join(folder, source)]),
    ),
  );
  const namesIn = (file) => {
    const source = readFileSync(file, 'utf8');
    const all = (pattern) => [...source.matchAll(pattern)].map(([, found]) => found);
    return [
      ...all(/^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm),
      ...all(/^export (default) /gm),
      ...all(/^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => list.match(/\w+(?=\s*(,|$))/g) ?? []),
      ...all(/^export (?:type )?\* from '(.*)'/gm).flatMap((from) =>
        namesIn(entries.get(from) ?? join(dirname(file), from)),
      ),
    ];
  };
  return [...entries].flatMap(([entry, file]) => namesIn(file).map((name) => `export ${entry} ${name}`));
}

function commandLines({ command }, words = []) {
  const help = command([...words, '--help']).stdout;
  const section = (title) => new RegExp(`^${title}:\\n((?:  .*\\n?)+)`, 'm').exec(help)?.[1] ?? '';
  const flags = [...section('Options').matchAll(/^ {2}(-\w)?(?:, )?(--[\w-]+)?/gm)].flatMap((found) => found.slice(1));
  // The top level lists its commands under several headings.
  const listed = words.length > 0 ? section('Commands') : help;
  const subcommands = (listed.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? []).filter((name) => name !== 'help');
  return [
    ['command', 'keelson', ...words].join(' '),
    ...flags
      .filter((flag) => flag && !/^-(h|-help)$/.test(flag))
      .map((flag) => ['flag', 'keelson', ...words, flag].join(' ')),
    ...subcommands.flatMap((name) => commandLines({ command }, [...words, name])),
  ];
}

/** The fields and the allowed words of a JSON Schema. */
function schemaLines(schema, path, depth = 0) {
  if (typeof schema !== 'object' || depth > MAX_DEPTH) return [];
  return [
    ...(schema.enum ?? []).map((word) => `${path} = ${word}`),
    ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])].flatMap((each) =>
      schemaLines(each, path, depth),
    ),
    ...schemaLines(schema.items, `${path}[]`, depth),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
      `${path}.${key}`,
      ...schemaLines(inner, `${path}.${key}`, depth + 1),
    ]),
  ];
}

async function packetLines(checkout) {
  const built = (folder) => import(pathToFileURL(join(folder, 'dist/index.js')));
  const schemas = new Map();
  for (const name of ['protocol', 'contracts']) {
    const folder = join(checkout, 'packages', name, 'dist/schemas');
    for (const file of readdirSync(folder)) schemas.set(file, readJson(join(folder, file)));
  }
  const { jsonSchemaOf } = await built(join(checkout, 'packages/protocol'));
  for (const name of readdirSync(join(checkout, 'plugins'))) {
    const { default: plugin } = await built(join(checkout, 'plugins', name));
    for (const { id, schema } of plugin.provides ?? []) {
      if (schema) schemas.set(`${id.split('/').slice(1).join('.')}.json`, jsonSchemaOf(schema));
    }
  }
  return [...schemas].flatMap(([file, schema]) => schemaLines(schema, `schema ${file} `));
}

function toolLines({ command }) {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'surface', version: '0' } };
  const requests = [
    { id: 1, method: 'initialize', params: hello },
    { id: 2, method: 'tools/list' },
  ];
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join('');
  const { tools } = JSON.parse(command(['mcp'], input).stdout.trim().split('\n').at(-1)).result;
  return tools.flatMap(({ name, inputSchema }) => [`tool ${name}`, ...schemaLines(inputSchema, `tool ${name} `)]);
}

/** The schema of each packet and log entry is listed apart, so the fields of those that happen to be there are not. */
const OPEN = /\.(entries\[\]|data|values|records|paths)$/;

function valueLines(value, path, depth = 0) {
  if (value === null) return [];
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => valueLines(item, `${path}[]`, depth))];
  if (typeof value !== 'object' || depth === MAX_DEPTH || OPEN.test(path)) return [`${path}: ${typeof value}`];
  const fields = Object.entries(value).filter(([key]) => /^[a-z][a-zA-Z]*$/.test(key));
  return fields.flatMap(([key, inner]) => valueLines(inner, `${path}.${key}`, depth + 1));
}

/** All that is `present`, and the part of it that is `promised`. `outputs` are from a tour of that same visit. */
export async function surfaceOf(checkout, visited, outputs) {
  const lines = [
    ...exportLines(checkout),
    ...commandLines(visited),
    ...schemaLines(visited.json(['config', 'schema']), 'config '),
    ...(await packetLines(checkout)),
    ...toolLines(visited),
    ...outputs.flatMap(([name, output]) => valueLines(output, `json ${name} `)),
  ];
  const present = [...new Set(lines)].sort();
  return { present, promised: present.filter(shownBy(checkout)) };
}

export const recordedSurface = () =>
  existsSync(SURFACE_FILE) ? readFileSync(SURFACE_FILE, 'utf8').split(/\r?\n/).filter(Boolean) : [];
