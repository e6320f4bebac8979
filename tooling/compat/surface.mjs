// All that a program can be written against, one line each: exports, commands, flags, options, tools and JSON fields.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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

function exportLines(checkout) {
  const entries = new Map(
    packagesIn(checkout).flatMap(({ folder, name, exports }) =>
      Object.entries(exports)
        .filter(([, target]) => target['keelson-source'] && !target['keelson-source'].includes('*'))
        .map(([path, target]) => [name + path.slice(1), join(folder, target['keelson-source'])]),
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
  const subcommands = (section('Commands').match(/(?<=^ {2})[a-z][\w-]*/gm) ?? []).filter((name) => name !== 'help');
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

function packetLines(checkout) {
  const folder = join(checkout, 'packages/protocol/dist/schemas');
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => schemaLines(readJson(join(folder, file)), `schema ${file.replaceAll('\\', '/')} `));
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

/** `outputs` are from a tour of that same visit. */
export function surfaceOf(checkout, visited, outputs) {
  const lines = [
    ...exportLines(checkout),
    ...commandLines(visited),
    ...schemaLines(visited.json(['config', 'schema']), 'config '),
    ...packetLines(checkout),
    ...toolLines(visited),
    ...outputs.flatMap(([name, output]) => valueLines(output, `json ${name} `)),
  ];
  return [...new Set(lines)].sort();
}

export const recordedSurface = () =>
  existsSync(SURFACE_FILE) ? readFileSync(SURFACE_FILE, 'utf8').split(/\r?\n/).filter(Boolean) : [];
