// Makes a command of each plugin operation, from its manifest alone.
import { createInterface } from 'node:readline';
import type { OperationManifest } from '@keelson/contracts/kernel';
import { columns } from '@keelson/plugin-kit/text';
import { EXIT, isKeelsonError, KeelsonError, textOf } from '@keelson/protocol';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { CONFIG_FILE } from '../config.ts';
import { helpText } from '../help.ts';
import { type Invocation, kernelOf, type Result } from '../invocation.ts';
import { messages } from '../messages.ts';
import { OPTIONAL } from '../packaged.ts';
import { explain, print, printError } from '../stdio.ts';

interface Field {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: string[];
  items?: Field;
  anyOf?: Field[];
  properties?: Record<string, Field>;
  required?: string[];
}

type Input = Record<string, unknown>;

const INTERRUPTED = 130;

/** Declaring every command takes longer than running most. So when `word` names an operation, only that group is. */
export function addOperations(
  program: Command,
  invocation: Invocation,
  report: (result: Result) => void,
  word?: string,
): void {
  // A plugin that is off keeps its commands, so that they can say so. One that is on takes the name first.
  const slots = invocation.settings.plugins.toSorted((a, b) => Number(b.enabled) - Number(a.enabled));
  const taken = new Set(program.commands.map((command) => command.name()));
  const isNamed = ({ name }: OperationManifest): boolean => name.split(' ')[0] === word;
  const onlyNamed = slots.some(({ manifest }) => manifest.operations.some(isNamed));
  for (const { manifest, enabled } of slots) {
    for (const operation of manifest.operations.filter(
      (each) => !taken.has(each.name) && (!onlyNamed || isNamed(each)),
    )) {
      taken.add(operation.name);
      const command = commandAt(program, operation.name.split(' '), !enabled).description(operation.summary);
      declareInput(command, operation);
      command.action(async () => report(await perform(command, operation, invocation)));
    }
  }
  for (const [name, commands] of Object.entries(OPTIONAL)) {
    for (const command of commands.filter((each) => !taken.has(each))) {
      const absent = program.command(command, { hidden: true }).allowUnknownOption().allowExcessArguments();
      absent
        .helpOption(false)
        .action(() => Promise.reject(new KeelsonError(messages.needsOptional({ command, name }))));
    }
  }
}

function commandAt(parent: Command, [word = '', ...rest]: string[], hidden: boolean): Command {
  const command = parent.commands.find((other) => other.name() === word) ?? parent.command(word, { hidden });
  if (rest.length === 0) return command;
  const child = commandAt(command, rest, hidden);
  if (!command.description()) command.summary(command.commands.map((each) => each.name()).join(', '));
  return child;
}

const fieldsOf = ({ input }: OperationManifest): Record<string, Field> =>
  (input.properties ?? {}) as Record<string, Field>;

/** How a list or an object is written, as in `[{path, why}]`. Empty for a plain value. */
function shapeOf({ items, properties, required = [] }: Field): string {
  if (items) return `[${shapeOf(items) || '...'}]`;
  const keys = Object.keys(properties ?? {}).map((key) => (required.includes(key) ? key : `${key}?`));
  return keys.length > 0 ? `{${keys.join(', ')}}` : '';
}

function declareInput(command: Command, operation: OperationManifest): void {
  const { args = [], document, batch, input } = operation;
  const [fields, required] = [fieldsOf(operation), (input.required ?? []) as string[]];
  if (document) {
    const rows = () =>
      Object.entries(fields).map(([name, field]) => [
        '',
        required.includes(name) ? name : `${name}?`,
        [shapeOf(field), helpText(field.description ?? '')].filter(Boolean).join('  '),
      ]);
    command.argument('[file]', 'JSON or YAML. Without a file, it is read from stdin');
    command.addHelpText('after', () => ['', textOf(messages.fields()), ...columns(rows())].join('\n'));
    for (const [name, field] of Object.entries(fields)) {
      if (field.type === 'string' && !required.includes(name)) command.addOption(optionOf(name, field));
    }
    return;
  }
  for (const name of args) {
    const field = fields[name] ?? {};
    const term = field.type === 'array' ? `${name}...` : name;
    command.argument(
      !batch && required.includes(name) ? `<${term}>` : `[${term}]`,
      field.description ?? '',
      parserOf(field),
    );
  }
  for (const [name, field] of Object.entries(fields))
    if (!args.includes(name)) command.addOption(optionOf(name, field));
  if (batch) command.option('--batch', 'read one JSON string a line from stdin, and print one JSON result a line');
}

function optionOf(name: string, field: Field): Option {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (field.type === 'boolean') return new Option(field.default ? `--no-${flag}` : `--${flag}`, field.description);
  const value = field.enum?.join('|') ?? (field.type === 'number' || field.type === 'integer' ? 'number' : 'value');
  const optional = [field, ...(field.anyOf ?? [])].flatMap(({ type }) => type).includes('boolean');
  return new Option(`--${flag} ${optional ? `[${value}]` : `<${value}>`}`, field.description).argParser(
    parserOf(field),
  );
}

function parserOf(field: Field): (text: string, earlier: unknown) => unknown {
  if (field.type === 'array') {
    return (text, earlier) => [...((earlier ?? []) as unknown[]), parserOf(field.items ?? {})(text, undefined)];
  }
  if (field.type !== 'number' && field.type !== 'integer') return (text) => text;
  return (text) => {
    if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError(textOf(messages.notANumber()));
    return Number(text);
  };
}

async function perform(command: Command, operation: OperationManifest, invocation: Invocation): Promise<Result> {
  const { name, args = [], document } = operation;
  const { settings, caller, json } = invocation;
  const kernel = kernelOf(settings);
  for (const { source, reason } of settings.problems)
    if (source === CONFIG_FILE) printError(`keelson: ${textOf(reason)}`);
  if (settings.plugins.some(({ options }) => options)) {
    const { checkOptions } = await import('../config-options.ts');
    for (const warning of await checkOptions(settings)) printError(`keelson: ${warning}`);
  }
  const { batch, ...flags } = command.opts<Input>();
  const positional = args.map((field, index) => [field, command.processedArgs[index]] as const);
  const input = document
    ? withFlags(await (await import('./document.ts')).readDocument(name, command.args[0]), flags)
    : { ...flags, ...Object.fromEntries(positional.filter(([, value]) => value !== undefined)) };
  if (batch) return inBatch((text) => kernel.call(name, { ...flags, [args[0] ?? '']: text }, { caller }));

  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      interrupt.abort();
      // Time to end children and remove copies. An operation that ignores the signal is not waited for.
      setTimeout(() => process.exit(INTERRUPTED), 5_000);
    });
  }
  try {
    return await kernel.call(name, input, { caller, signal: interrupt.signal, progress: json ? undefined : print });
  } catch (error) {
    throw interrupt.signal.aborted ? new KeelsonError(messages.interrupted(), INTERRUPTED) : error;
  }
}

const withFlags = (document: unknown, flags: Input): unknown =>
  Object.keys(flags).length > 0 ? { ...(document as Input), ...flags } : document;

/** A line that fails gets an error in its place, so that results stay in step with the input. */
async function inBatch(call: (text: string) => Promise<Result>): Promise<Result> {
  let [number, exitCode] = [0, EXIT.ok as number];
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    number += 1;
    if (line.trim() === '') continue;
    try {
      print(JSON.stringify((await call(stringOn(line, number))).output));
    } catch (error) {
      printError(`keelson: ${explain(error)}`);
      print(
        JSON.stringify({ error: { code: isKeelsonError(error) ? error.code : 'internal', message: explain(error) } }),
      );
      exitCode = EXIT.badInput;
    }
  }
  return { output: undefined, text: () => '', exitCode };
}

function stringOn(line: string, number: number): string {
  try {
    const value: unknown = JSON.parse(line.trim());
    if (typeof value === 'string') return value;
  } catch {
    // Worded below.
  }
  throw new KeelsonError(messages.badBatchLine({ line: number }));
}
