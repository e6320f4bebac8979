// Reads a check down to the programs that it runs, and finds those whose failure would not fail the check.
import { resolve } from 'node:path';
import { type AndOr, type Command, type Pipeline, type PipelineNode, parse, type Statement } from 'unbash';
import { isReporter, type Role, roleOf, unwrapped } from './programs.ts';
import { delegationOf, type Source } from './sources.ts';

export interface Step {
  words: string[];
  role: Role;
  /** The piece of shell that swallows its exit status. */
  hiddenBy?: string;
  /** It only calls a script, whose steps follow. */
  delegates?: boolean;
}

interface Shell {
  text: string;
  folder: string;
  depth: number;
  errexit: boolean;
  pipefail: boolean;
  /** What hides this whole script from its caller. */
  hiddenBy?: string;
}

const MAX_DEPTH = 6;
const GIVES_UP = /\b(?:exit|return) +(?!0\b)\S|\bfalse\b/;
const READS_STATUS = /\$\{?(?:\?|PIPESTATUS)/;
const ALWAYS_SUCCEEDS = /^[({\s]*(?:(?:\S*\/)?true\b|:|echo\b|printf\b|exit +0\b)/;
const UNKNOWN: Step = { words: [], role: 'other' };

export const stepsOf = (command: string, folder: string): Step[] => script({ text: command }, folder, 0);

function script({ text, flags = '', ignoredBy }: Source, folder: string, depth: number, outer?: string): Step[] {
  const hiddenBy = outer ?? ignoredBy;
  const { commands, errors } = parse(text);
  if (errors?.length || depth > MAX_DEPTH) return [{ ...UNKNOWN, hiddenBy }];
  const shell = { text, folder, depth, hiddenBy, errexit: false, pipefail: false };
  setFlags(shell, flags);
  return list(commands, shell, hiddenBy);
}

function setFlags(shell: Shell, flags: string): void {
  if (/(?:^| )\+\w*e/.test(flags)) shell.errexit = false;
  if (/(?:^| )-[a-z]*e|errexit/.test(flags)) shell.errexit = true;
  if (/-\w*o pipefail/.test(flags)) shell.pipefail = true;
}

const textOf = ({ pos, end }: { pos: number; end: number }, { text }: Shell): string => text.slice(pos, end);

function list(statements: readonly Statement[], shell: Shell, hiddenBy?: string): Step[] {
  return statements.flatMap((statement, at) => {
    const next = statements[at + 1];
    const rest = shell.text.slice(statement.end);
    if (statement.background) return node(statement.command, shell, /\bwait +\S/.test(rest) ? hiddenBy : '&');
    if (!next || shell.errexit) return node(statement.command, shell, hiddenBy);
    const following = textOf(next, shell);
    if (READS_STATUS.test(following) && GIVES_UP.test(rest)) {
      return node(statement.command, { ...shell, pipefail: shell.pipefail || /PIPESTATUS/.test(rest) }, shell.hiddenBy);
    }
    return node(statement.command, shell, following === 'exit' ? hiddenBy : `; ${following}`);
  });
}

function node(part: PipelineNode | AndOr, shell: Shell, hiddenBy?: string): Step[] {
  switch (part.type) {
    case 'Command':
      return command(part, shell, hiddenBy);
    case 'AndOr':
      return andOr(part, shell, hiddenBy);
    case 'Pipeline':
      return pipeline(part, shell, hiddenBy);
    case 'Redirected':
      return node(part.command, shell, hiddenBy);
    case 'Subshell':
      return list(part.body.commands, { ...shell }, hiddenBy);
    case 'BraceGroup':
    case 'For':
      return list(part.body.commands, shell, hiddenBy);
    default:
      // Branches and functions may do anything, so they get the benefit of the doubt.
      return [{ ...UNKNOWN, hiddenBy: GIVES_UP.test(textOf(part, shell)) ? shell.hiddenBy : hiddenBy }];
  }
}

function andOr({ commands, operators, end }: AndOr, shell: Shell, hiddenBy?: string): Step[] {
  return commands.flatMap((part, at) => {
    const or = operators.indexOf('||', at);
    const fallback = or < 0 ? undefined : commands[or + 1];
    if (!fallback) return node(part, shell, hiddenBy);
    const rest = shell.text.slice(fallback.pos, end);
    const swallows = ALWAYS_SUCCEEDS.test(rest) && !GIVES_UP.test(rest);
    return node(part, shell, swallows ? `|| ${textOf(fallback, shell)}` : shell.hiddenBy);
  });
}

function pipeline({ commands }: Pipeline, shell: Shell, hiddenBy?: string): Step[] {
  const last = commands.at(-1);
  if (!last) return [];
  const isCommand = last.type === 'Command';
  const passesOn = shell.pipefail || (isCommand && isReporter(wordsOf(last)));
  return [
    ...commands.slice(0, -1).flatMap((part) => node(part, shell, passesOn ? hiddenBy : `| ${textOf(last, shell)}`)),
    ...(isCommand ? command(last, shell, hiddenBy, commands.length > 1) : node(last, shell, hiddenBy)),
  ];
}

const wordsOf = ({ name, args }: Command): string[] =>
  name ? unwrapped([name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))]) : [];

function command(part: Command, shell: Shell, hiddenBy?: string, piped = false): Step[] {
  const words = wordsOf(part);
  const [program, ...args] = words;
  if (!program) return /\$\(|`/.test(textOf(part, shell)) ? [{ ...UNKNOWN, hiddenBy }] : [];
  if (program === 'cd') shell.folder = resolve(shell.folder, args[0] ?? '.');
  if (program === 'set') setFlags(shell, args.join(' '));
  if (program === 'exit' || program === 'exec') return [{ words, role: roleOf(words), hiddenBy: shell.hiddenBy }];

  const called = delegationOf(words, shell.folder);
  if (!called) return [{ words, role: roleOf(words, piped), hiddenBy }];
  const role = /^test(?:$|[:-])/.test(called.name ?? '') ? 'tests' : 'other';
  const inner = called.sources.flatMap((source) => script(source, shell.folder, shell.depth + 1, hiddenBy));
  return [{ words, role, hiddenBy, delegates: !called.partly }, ...inner];
}
