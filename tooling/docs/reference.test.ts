// Writes the reference and the config's schema from the code. After a change: npm test -- reference --update
import { expect, test } from 'vitest';
import { configSchema } from '../../apps/cli/src/config-schema.ts';
import { isOptional } from '../../apps/cli/src/packaged.ts';
import { jsonSchemaOf, STAGES } from '../../packages/protocol/src/index.ts';
import { manifests, program } from './outline.ts';

const plain = (text) =>
  String(text ?? '')
    .replaceAll('\n', ' ')
    .replace(/<(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)/g, '&lt;');
const code = (text) => `\`${text}\``;
/** An item is its term, the words about it, and any items under it. */
const list = (items) =>
  items
    .flatMap(([term, about, under = []]) => [
      `- ${plain([term, about].filter(Boolean).join(': '))}`,
      ...under.map((each) => `  - ${plain(each)}`),
    ])
    .join('\n');

const CALLERS = { anyone: '', shell: ' Not over MCP.', user: ' Not for the agent.' };
const operations = new Map(manifests.flatMap((manifest) => manifest.operations.map((each) => [each.name, each])));

const flagsOf = (command) =>
  command.options
    .filter(({ hidden }) => !hidden)
    .map((option) => `${code(option.flags)} ${command.createHelp().optionDescription(option)}`.trim());

function commandRows(parent, words = []) {
  const commands = parent.commands.toSorted((a, b) => (a.name() < b.name() ? -1 : 1));
  return commands.flatMap((command) => {
    const name = [...words, command.name()];
    const terms = command.registeredArguments.map((each) =>
      (each.required ? '%' : '[%]').replace('%', each.name().toUpperCase() + (each.variadic ? '...' : '')),
    );
    const operation = operations.get(name.join(' '));
    const does = `${command.description().replace(/\.$/, '')}.${CALLERS[operation?.caller ?? 'anyone']}`;
    const isGroup = command.commands.length > 0 && !operation;
    const own = isGroup ? [] : [[code([...name, ...terms].join(' ')), does, flagsOf(command)]];
    return [...own, ...commandRows(command, name)];
  });
}

const typeOf = (schema) =>
  schema.enum?.map((word) => JSON.stringify(word)).join(', ') ??
  schema.anyOf?.map(typeOf).join(' or ') ??
  [schema.type ?? 'any'].flat().join(' or ');

function optionRows(schema, path) {
  const fields = schema.properties ?? schema.anyOf?.find((each) => each.properties)?.properties ?? {};
  return Object.entries(fields).flatMap(([key, field]) => {
    const name = `${path}.${key}`;
    const standing = field.default === undefined ? '' : `, ${code(JSON.stringify(field.default))}`;
    return [
      ...(field.properties ? [] : [[`${code(name)} (${typeOf(field)}${standing})`, field.description]]),
      ...optionRows(field, name),
    ];
  });
}

const contracts = import.meta.glob(['../../packages/contracts/src/*.ts', '!**/*.test.ts'], { eager: true });

const packetRows = Object.values(contracts)
  .flatMap((owner) => Object.values(owner))
  .filter((each) => each?.id && each.stage)
  .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || (a.id < b.id ? -1 : 1))
  .map(({ id, stage, schema }) => {
    const { items, properties = items?.properties ?? {} } = jsonSchemaOf(schema);
    return [`${code(id)} (${stage})`, (items ? 'a list of ' : '') + Object.keys(properties).map(code).join(', ')];
  });

const reference = () =>
  `# Reference

Generated from the code by \`npm test -- reference --update\`.

## Commands

Every command takes these flags:

${flagsOf(program)
  .map((flag) => `- ${flag}`)
  .join('\n')}

The commands are:

${list(commandRows(program))}

## Plugins

${list(manifests.map((each) => [code(each.name) + (isOptional(each.name) ? ' (optional)' : ''), each.description]))}

## Packets

These are the packets that plugins share, with their stages and fields. [Writing a plugin](plugins.md#reading-a-built-in-packet) shows how to read one.

${list(packetRows)}

## Options

Each goes under its plugin's name in \`plugins\`, in \`.keelson/config.jsonc\`. Its type and any default are in brackets.

${list(manifests.flatMap(({ name, options }) => optionRows(options ?? {}, name)))}
`;

test('the reference is that of the code', () => expect(reference()).toMatchFileSnapshot('../../docs/reference.md'));

test("the config's published schema is that of the code", async () => {
  const schema = configSchema(manifests.map((manifest) => ({ source: manifest.name, manifest })));
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../apps/cli/config.schema.json');
});
