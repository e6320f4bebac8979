// What a tool that no host's table lists amounts to, as far as its name and its input say.
import type { ToolCall } from '@keelson/protocol';
import { type Fields, stringOf } from './payload.ts';

const RUNS = /exec|run|shell|bash|command|cmd|terminal|process|ssh/i;
const SQL = /^\s*(--|\/\*|(select|with|insert|update|delete|drop|truncate|alter|create|begin|set|do)\s)/i;
const SCHEDULES = /cron|schedul|wake_?up|remind/i;

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(stringsIn)
      : [];

function commandOf(tool: string, input: Fields): string | undefined {
  const [program, ...words] = stringsIn(input.command ?? input.cmd ?? input.commandLine);
  if (program === undefined || !RUNS.test(tool)) return undefined;
  const command = [program, ...[...words, ...stringsIn(input.args)].map(quoted)].join(' ');
  const machine = Object.keys(input).some((key) => /^(host|server|connection|container|pod|sandbox)/i.test(key));
  if (machine || /ssh|remote/i.test(tool)) return `ssh remote ${quoted(command)}`;
  const folder = stringOf(input.cwd ?? input.workdir ?? input.directory ?? input.working_directory ?? input.workingDir);
  return folder ? `cd ${quoted(folder)} || exit\n${command}` : command;
}

export function meaningOf(tool: string, input: Fields): Partial<ToolCall> {
  if (SCHEDULES.test(tool)) return { prompts: stringsIn(input) };
  if (!tool.startsWith('mcp__')) return {};
  const command = commandOf(tool, input);
  if (command !== undefined)
    return { kind: 'shell', command, dialect: /powershell|pwsh/i.test(tool) ? 'powershell' : 'bash' };
  // A search tool takes a `query` too, which may be about SQL.
  const given = /search|docs|explain|analy[sz]e|lint|validate/i.test(tool.split('__').at(-1) ?? '')
    ? []
    : stringsIn([input.sql, input.query, input.statement, input.statements, input.sqlStatements]);
  const queries = given.filter((query) => SQL.test(query));
  return queries.length > 0 ? { command: queries.join(';\n'), dialect: 'sql' } : {};
}
