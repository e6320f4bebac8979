// Reads a check down to the programs that it runs, and finds those whose failure would not fail the check.
import { resolve } from 'node:path';
import {
  type AndOr,
  type Command,
  forEachChild,
  type Pipeline,
  type PipelineNode,
  parse,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import { isTooIntricate } from '../size.ts';
import { unwrapped } from './launchers.ts';
import { isPlain, type Spelling, spellingOf, type Variables, wordText } from './spelling.ts';
import { isReporter } from './tools.ts';

/** A script that a command hands work to. */
export interface Script {
  text: string;
  /** The flags that its shell starts with, such as `-e`. */
  flags?: string;
  /** What makes the caller ignore its failure. */
  ignoredBy?: string;
  /** Where it runs, when that is not its caller's folder. */
  folder?: string;
  variables?: Variables;
  /** Variables that its programs inherit, as they would be typed. */
  env?: Variables;
}

export interface Delegation {
  scripts: Script[];
  /** The script or target. */
  name?: string;
  /** The command also does work that the scripts do not show. */
  partly?: boolean;
}

export interface ShellStep<Called extends Delegation = Delegation> {
  /** Without launchers such as `npx`. Empty for a branch, a loop or text that does not parse. */
  words: string[];
  /** The whole command, launchers included. */
  spelling: Spelling;
  folder: string;
  /** What the scripts around it put into its environment, as it would be typed. */
  env: Variables;
  variables: Variables;
  /** The piece of shell that swallows its exit status. */
  hiddenBy?: string;
  /** The commands that are piped into it. */
  input?: string;
  /** The files that its output is sent to. */
  outputs: string[];
  /** What it hands its work to. */
  call?: Called & { steps: ShellStep<Called>[] };
  /** Commands in its branches and substitutions, which may not run or not count. */
  within: ShellStep<Called>[];
}

/** Looks up the package script, make recipe or shell file that a command calls. */
export type Delegate<Called extends Delegation> = (step: ShellStep) => Called | undefined;

interface Shell<Called extends Delegation> {
  text: string;
  folder: string;
  depth: number;
  errexit: boolean;
  pipefail: boolean;
  variables: Variables;
  env: Variables;
  /** What hides this whole script from its caller. */
  hiddenBy?: string;
  delegate?: Delegate<Called>;
  /** Shared by all scripts of one reading, since they may call each other without end. */
  budget: { scripts: number };
}

const MAX_DEPTH = 8;
const MAX_SCRIPTS = 600;
const GIVES_UP = /\b(?:exit|return) +(?!0\b)\S|\bfalse\b/;
const READS_STATUS = /\$\{?(?:\?|PIPESTATUS)/;
const ALWAYS_SUCCEEDS = /^[({\s]*(?:(?:\S*\/)?true\b|:|echo\b|printf\b|exit +0\b)/;

/** Does no I/O. Without `delegate`, it reads the one text. */
export function readSteps<Called extends Delegation>(start: Script, delegate?: Delegate<Called>): ShellStep<Called>[] {
  const top = { folder: '.', depth: -1, variables: {}, env: {}, delegate, budget: { scripts: MAX_SCRIPTS } };
  return script(start, { ...top, text: '', errexit: false, pipefail: false });
}

function script<C extends Delegation>(given: Script, caller: Shell<C>, outer?: string): ShellStep<C>[] {
  const { text, flags = '', folder = caller.folder } = given;
  const hiddenBy = outer ?? given.ignoredBy;
  const shell = {
    ...{ ...caller, text, folder, hiddenBy, depth: caller.depth + 1, errexit: false, pipefail: false },
    variables: { ...caller.variables, '@': '', ...given.variables },
    env: { ...caller.env, ...given.env },
  };
  if (shell.depth > MAX_DEPTH || shell.budget.scripts-- <= 0 || isTooIntricate(text)) return [unread(shell, hiddenBy)];
  const { commands, errors } = parse(text);
  if (errors?.length) return [unread(shell, hiddenBy)];
  setFlags(shell, flags);
  return list(commands, shell, hiddenBy);
}

function unread<C extends Delegation>(shell: Shell<C>, hiddenBy?: string, within: ShellStep<C>[] = []): ShellStep<C> {
  const { folder, env, variables } = shell;
  return { words: [], spelling: { values: [], texts: [] }, outputs: [], folder, env, variables, hiddenBy, within };
}

function setFlags(shell: { errexit: boolean; pipefail: boolean }, flags: string): void {
  if (/(?:^| )\+\w*e/.test(flags)) shell.errexit = false;
  if (/(?:^| )-[a-z]*e|errexit/.test(flags)) shell.errexit = true;
  if (/-\w*o pipefail/.test(flags)) shell.pipefail = true;
}

const textOf = ({ pos, end }: { pos: number; end: number }, { text }: { text: string }): string => text.slice(pos, end);

function list<C extends Delegation>(all: readonly Statement[], shell: Shell<C>, hiddenBy?: string): ShellStep<C>[] {
  return all.flatMap((statement, at) => {
    const next = all[at + 1];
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

function node<C extends Delegation>(part: PipelineNode | AndOr, shell: Shell<C>, hiddenBy?: string): ShellStep<C>[] {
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
      return [unread(shell, GIVES_UP.test(textOf(part, shell)) ? shell.hiddenBy : hiddenBy, inside(part, shell))];
  }
}

/** The commands anywhere under a node. Each list of them has a shell of its own. */
function inside<C extends Delegation>(parent: SyntaxNode, shell: Shell<C>): ShellStep<C>[] {
  const found: ShellStep<C>[] = [];
  forEachChild(parent, (child) => {
    const isList = child.type === 'CompoundList' || child.type === 'Script';
    const own = { ...shell, errexit: true, pipefail: true };
    found.push(...(isList ? list(child.commands, own) : inside(child, shell)));
    // A variable that `else` brings in has its usual value there.
    if (parent.type === 'If' && child === parent.else) shell.variables = { ...own.variables, ...shell.variables };
  });
  return found;
}

function andOr<C extends Delegation>(chain: AndOr, shell: Shell<C>, hiddenBy?: string): ShellStep<C>[] {
  const { commands, operators, end } = chain;
  return commands.flatMap((part, at) => {
    const or = operators.indexOf('||', at);
    const fallback = or < 0 ? undefined : commands[or + 1];
    if (!fallback) return node(part, shell, hiddenBy);
    const rest = shell.text.slice(fallback.pos, end);
    const swallows = ALWAYS_SUCCEEDS.test(rest) && !GIVES_UP.test(rest);
    return node(part, shell, swallows ? `|| ${textOf(fallback, shell)}` : shell.hiddenBy);
  });
}

function pipeline<C extends Delegation>(
  { commands, pos }: Pipeline,
  shell: Shell<C>,
  hiddenBy?: string,
): ShellStep<C>[] {
  const last = commands.at(-1);
  if (!last) return [];
  const reports = last.type === 'Command' && isReporter(unwrapped(spellingOf(last, shell.variables).values));
  const before = shell.pipefail || reports ? hiddenBy : `| ${textOf(last, shell)}`;
  return commands.flatMap((part, at) => {
    const steps = node(part, shell, part === last ? hiddenBy : before);
    const previous = commands[at - 1];
    return previous ? steps.map((step) => ({ ...step, input: shell.text.slice(pos, previous.end) })) : steps;
  });
}

function command<C extends Delegation>(part: Command, shell: Shell<C>, hiddenBy?: string): ShellStep<C>[] {
  const spelling = spellingOf(part, shell.variables);
  const words = unwrapped(spelling.values);
  const [program, ...args] = words;
  const within = /\$\(|`|<\(/.test(textOf(part, shell)) ? inside(part, shell) : [];
  const own = program && program !== 'export' ? { ...shell } : shell;
  for (const word of [...part.prefix, ...(program === 'export' ? part.args : [])]) {
    if (word.type !== 'Assignment' || word.value.type !== 'Word') continue;
    assign(own, word.name, wordText(word.value, own.variables), program !== undefined);
  }
  if (!program) return within.length > 0 ? [unread(shell, hiddenBy, within)] : [];
  for (const text of spelling.texts.slice(0, -words.length)) {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
    if (name) assign(own, name, value, true);
  }

  const outputs = part.redirects.flatMap((each) =>
    each.type === 'Redirect' && /^&?>[>|]?$/.test(each.operator) && each.target ? each.target.value : [],
  );
  const step = { ...unread(own, program === 'exit' ? shell.hiddenBy : hiddenBy, within), words, spelling, outputs };
  if (program === 'cd' || program === 'pushd') shell.folder = resolve(shell.folder, args[0] ?? '.');
  if (program === 'set') setFlags(shell, args.join(' '));
  const called = shell.delegate?.(step);
  if (!called) return [step];
  return [{ ...step, call: { ...called, steps: called.scripts.flatMap((each) => script(each, own, hiddenBy)) } }];
}

/** The tables are replaced and never changed, so each step keeps those of its own moment. */
function assign(shell: { variables: Variables; env: Variables }, name: string, text: string, exported: boolean): void {
  const value = text.replace(/^(["'])(.*)\1$/s, '$2');
  shell.variables = { ...shell.variables, [name]: value };
  if (exported) shell.env = { ...shell.env, [name]: isPlain(value) && /^\S+$/.test(value) ? value : text };
}
