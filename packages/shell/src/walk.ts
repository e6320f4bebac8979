// Follows a parsed script in the order that the shell would run it.
import {
  type AndOr,
  type Assignment,
  type Case,
  type Command,
  type For,
  forEachChild,
  type If,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { overwrite, pathOf, show, textOf, write } from './files.ts';
import { expandGlob, groundOf, matches } from './glob.ts';
import { invoke } from './invoke.ts';
import { asGlob, gap, hasGap, isLiteral, isPlural } from './marks.ts';
import { childOf, isWithin, native } from './paths.ts';
import { probe } from './probe.ts';
import { assign, type Call, deeper, type Output, raise, type Scope, spend, subshell, type Trace } from './scope.ts';
import { isTooIntricate } from './size.ts';
import { sweep } from './sweep.ts';
import { expandHereText, expandJoined, expandWord, variable } from './words.ts';

export type Node = SyntaxNode;

const MOST_ROUNDS = 40;

export function runText(text: string, scope: Scope, input?: Output): Output {
  if (!spend(scope.trace, isTooIntricate(text) ? Number.POSITIVE_INFINITY : text.length / 256)) return undefined;
  const script = parse(text);
  const output = walkScript(script, scope, input);
  const error = script.errors?.[0];
  if (error) sweep(text.slice(error.pos), scope);
  return output;
}

/** A trap sees the variables as they are at the end. */
export function runTraps(trace: Trace): void {
  for (const [text, scope] of trace.traps.splice(0)) runText(text, { ...subshell(scope), guessed: true });
}

export function walkScript(script: ParsedScript | undefined, scope: Scope, input?: Output): Output {
  if (!script || script.errors?.length) raise(scope, 'unknown');
  return script && sequence(script.commands, scope, input);
}

/** Finds the substitutions under a node whose own value does not matter. */
export function walkInside(node: Node, scope: Scope): undefined {
  forEachChild(node, (child) => {
    if (child.type === 'Script') walkScript(child, subshell(scope));
    else deeper(scope, () => walkInside(child, scope));
  });
  if (node.type.startsWith('Arithmetic')) {
    // Arithmetic can assign to any variable that it names.
    if (node.type === 'ArithmeticWord' && scope.variables.has(node.value))
      assign(scope, node.value, gap(`$${node.value}`));
  }
}

function sequence(nodes: readonly Node[], scope: Scope, input: Output): Output {
  const { facts } = scope.trace;
  const outputs = nodes.map((node, at) => {
    // The next statement runs whether or not this one worked.
    if (at > 0 && !scope.exitsOnError && !isChecked(nodes[at - 1])) facts.delete('applied');
    return walk(node, scope, input);
  });
  return outputs.includes(undefined) ? undefined : outputs.join('');
}

/** Runs code that may not run. A variable that it changes is known no more; one that it brings in is a guess. */
function perhaps(scope: Scope, step: () => void): undefined {
  const before = subshell(scope);
  step();
  for (const [name, value] of scope.variables) {
    const former = name === 'HOME' ? variable(before, name) : before.variables.get(name);
    if (former === value) continue;
    scope.guessed = true;
    if (former && former.join() !== value.join() && former[0] !== '') scope.variables.set(name, [gap(`$${name}`)]);
  }
  for (const [name, body] of scope.functions) if (before.functions.get(name) !== body) raise(scope, 'unknown');
}

/** A later round may start from another state, so a body that changes a variable is followed again without its value. */
function repeatedly(scope: Scope, step: () => void, isOpenEnded = true): undefined {
  const { found } = scope.trace;
  const written = found.writes.length;
  const known = [...scope.variables].filter(([, value]) => !value.some(hasGap));
  perhaps(scope, step);
  if (isOpenEnded && known.some(([name, value]) => scope.variables.get(name)?.join() !== value.join()))
    perhaps(scope, step);
  if (scope.guessed && found.writes.length > written) found.unlisted = true;
}

const leaves = (node: Node): boolean =>
  node.type === 'BraceGroup'
    ? node.body.commands.some((statement) => leaves(statement.command))
    : node.type === 'Command' && (node.name?.text === 'exit' || node.name?.text === 'return');

const isOneCommand = (node: Node): boolean =>
  node.type === 'CompoundList' && node.commands.length === 1 && node.commands[0]?.command.type === 'Command';

/** `a || exit`: what follows runs only if `a` worked. */
const isChecked = (node: Node | undefined): boolean =>
  node?.type === 'Statement' && node.command.type === 'AndOr' && node.command.commands.slice(-1).some(leaves);

/** Whether a comparison of two known words holds. A script is followed only into the branches that its arguments take. */
function outcomeOf(node: Node | undefined, scope: Scope): boolean | undefined {
  if (!scope.trace.probing || !node) return undefined;
  if (node.type === 'CompoundList') return node.commands.length === 1 ? outcomeOf(node.commands[0], scope) : undefined;
  if (node.type === 'Statement') return outcomeOf(node.command, scope);
  let words: string[] = [];
  if (node.type === 'TestCommand' && node.expression.type === 'TestBinary') {
    const { left, operator, right } = node.expression;
    words = [expandJoined(left, scope), operator, expandJoined(right, scope)];
  } else if (node.type === 'Command' && /^(\[|test)$/.test(node.name?.text ?? '')) {
    words = node.args.flatMap((arg) => (arg.type === 'Word' && arg.text !== ']' ? expandJoined(arg, scope) : []));
  }
  const [left = '', operator = '', right = ''] = words;
  if (words.length !== 3 || !words.every(isLiteral) || !/^(==?|!=)$/.test(operator)) return undefined;
  return matches(asGlob(right), left) === (operator !== '!=');
}

function branchesOf(node: If, scope: Scope): (Node | undefined)[] {
  const branches: (Node | undefined)[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const outcome = outcomeOf(clause, scope);
    branches.push(clause === node.clause ? undefined : clause, outcome === false ? undefined : then);
    if (outcome) return branches;
  }
  return [...branches, node.else];
}

function casesOf({ word, items }: Case, scope: Scope): Case['items'] {
  const value = scope.trace.probing ? expandJoined(word, scope) : gap('');
  if (!isLiteral(value)) return items;
  return items
    .filter(({ pattern }) => pattern.some((each) => matches(asGlob(expandJoined(each, scope)), value)))
    .slice(0, 1);
}

function andOr(node: AndOr, scope: Scope, input: Output): Output {
  const [head, ...rest] = node.commands;
  const { cwd } = scope;
  let output = head && walk(head, scope, input);
  const outcome = rest.length === 1 ? outcomeOf(head, scope) : undefined;
  if (outcome !== undefined && outcome === (node.operators[0] === '||')) return output;
  const follow = () => {
    for (const [at, command] of rest.entries()) {
      const isFallback = node.operators[at] === '||';
      if (isFallback && leaves(command)) {
        walk(command, subshell(scope), input);
        continue;
      }
      if (isFallback && scope.cwd !== cwd) scope.guessed = true;
      let next: Output;
      if (isFallback) perhaps(scope, () => void walk(command, scope, input));
      else next = walk(command, scope, input);
      output = output === undefined || next === undefined ? undefined : output + next;
    }
  };
  perhaps(scope, follow);
  return output;
}

function forLoop(node: For, scope: Scope, input: Output): undefined {
  const name = node.name.value;
  const words = node.wordlist?.flatMap((word) => expandWord(word, scope)) ?? scope.variables.get('@');
  const items = words?.flatMap((word) => {
    const found = isLiteral(word) ? undefined : expandGlob(scope, pathOf(scope, word));
    if (!found?.length || found.length > MOST_ROUNDS) return [word];
    const here = childOf(scope.cwd, '');
    return found.map((path) => (word[0] !== '/' && path.startsWith(here) ? path.slice(here.length) : path));
  });
  const rounds = items?.length && items.length <= MOST_ROUNDS ? items : [gap(`$${name}`, true)];
  if (!words?.every(isLiteral)) scope.guessed = true;
  for (const item of rounds) {
    assign(scope, name, item);
    repeatedly(scope, () => walk(node.body, scope, input), isPlural(item));
  }
}

function assignFrom(node: Assignment, scope: Scope, exported = false): string {
  const former = scope.variables.get(node.name) ?? (node.append ? [gap(`$${node.name}`)] : []);
  if (node.index) walkInside(node.index, scope);
  if (node.value.type === 'ArrayValue') {
    const items = node.value.elements.flatMap((word) => expandWord(word, scope));
    scope.variables.set(node.name, node.append ? [...former, ...items] : items);
    return node.name;
  }
  const value = (node.append ? (former[0] ?? '') : '') + expandJoined(node.value, scope);
  // Tracing expands this prompt before each command.
  if (node.name === 'PS4' && /\$\(|`/.test(value)) raise(scope, 'unknown');
  assign(scope, node.name, node.index ? gap(`$${node.name}`, true) : value, exported);
  return `${node.name}=${value}`;
}

/** Runs `step` with its redirections. Targets are opened in the state that the shell had before it. */
function redirected(all: readonly Redirection[], call: Call, step: (input: Output) => Output): Output {
  const { scope } = call;
  if (all.length === 0) return step(call.input);
  const opener = { ...call, scope: { ...scope } };
  const targets: { path: string; appends: boolean; takesOutput: boolean }[] = [];
  let { input } = call;
  for (const node of all) {
    const kept = input;
    if (node.type === 'HereDoc') {
      input = node.body.parts ? expandHereText(node.body.parts, scope) : node.body.text;
    } else if (node.type === 'HereString') input = node.target && `${expandJoined(node.target, scope)}\n`;
    else {
      for (const path of node.target ? expandWord(node.target, scope) : []) {
        if (node.operator.endsWith('&') && (node.operator === '<&' || /^(\d+-?|-)$/.test(path))) continue;
        if (node.operator === '<') {
          show(call, path);
          input = textOf(scope, path);
        } else {
          const takesOutput =
            !node.descriptor || (node.descriptor.type === 'FileDescriptor' && node.descriptor.value === 1);
          targets.push({ path, appends: node.operator.endsWith('>>') || node.operator === '<>', takesOutput });
        }
      }
    }
    if (node.descriptor && (node.descriptor.type !== 'FileDescriptor' || node.descriptor.value !== 0)) input = kept;
  }
  const { found, seen } = scope.trace;
  const shown = found.reads.length;
  const output = step(input);
  for (const { path, appends, takesOutput } of targets) {
    // The shell empties the file before the command reads it.
    const isInput = !appends && found.reads.slice(shown).includes(native(scope.trace.places, pathOf(scope, path)));
    const text = isInput ? '' : takesOutput ? output : undefined;
    if (appends) write(opener, path, 'append', text);
    else overwrite(opener, path, text);
  }
  if (!targets.some((target) => target.takesOutput)) return output;
  // What went into a file was shown to nobody.
  for (const path of found.reads.splice(shown)) seen.delete(`read ${path.replaceAll('\\', '/')}`);
  return '';
}

/** After `cd gone;` the shell is still where it was, and the command runs there. */
function invokeHere(words: string[], scope: Scope, input: Output): Output {
  const { cwd, formerCwd, trace } = scope;
  const mayHaveFailed =
    formerCwd !== undefined &&
    !trace.probing &&
    isLiteral(cwd) &&
    ![...trace.made.keys()].some((path) => isWithin(path, cwd));
  if (mayHaveFailed && !scope.functions.has(words[0] ?? '') && groundOf(scope)?.kindOf(cwd) === 'missing') {
    const { made, moved, facts } = trace;
    Object.assign(trace, { made: new Map(made), moved: new Map(moved), facts: new Set(facts), probing: true });
    probe(scope, (inner) => invoke(words, { ...inner, cwd: formerCwd, formerCwd: undefined }, input));
    Object.assign(trace, { made, moved, facts, probing: false });
  }
  return invoke(words, scope, input);
}

function simple(node: Command, scope: Scope, input: Output): Output {
  const words = node.name ? expandWord(node.name, scope) : [];
  for (const arg of node.args) {
    if (arg.type === 'Assignment') words.push(assignFrom(arg, scope));
    else for (const field of expandWord(arg, scope)) words.push(field);
  }
  // A program named by a guessed variable may be any other.
  if (scope.guessed && node.name?.text.includes('$') && !/^\$'/.test(node.name.text)) raise(scope, 'unknown');
  const assignments = node.prefix.filter((each) => each.type === 'Assignment');
  const call = { program: words[0] && !hasGap(words[0]) ? words[0] : 'sh', args: [], input, scope };
  return redirected(node.redirects, call, (stdin) => {
    if (words.length === 0) {
      for (const assignment of assignments) assignFrom(assignment, scope);
      return node.redirects.some((each) => each.operator === '<') ? stdin : '';
    }
    if (assignments.length === 0) return invokeHere(words, scope, stdin);
    const before = subshell(scope);
    for (const assignment of assignments) assignFrom(assignment, scope, true);
    const output = invokeHere(words, scope, stdin);
    for (const { name } of assignments) {
      const [value, exported] = [before.variables.get(name), before.exported[name]];
      if (value) scope.variables.set(name, value);
      else scope.variables.delete(name);
      if (exported === undefined) delete scope.exported[name];
      else scope.exported[name] = exported;
    }
    return output;
  });
}

function visit(node: Node, scope: Scope, input: Output): Output {
  const all = (nodes: readonly (Node | undefined)[]) => {
    for (const each of nodes) if (each) perhaps(scope, () => walk(each, scope, input));
    return undefined;
  };
  switch (node.type) {
    case 'Statement': {
      const { command } = node;
      const { cwd } = scope;
      const output = walk(command, node.background ? subshell(scope) : scope, input);
      const isSure = isChecked(node) || (scope.exitsOnError && command.type !== 'AndOr');
      if (scope.cwd !== cwd && !isSure) Object.assign(scope, { guessed: true, formerCwd: cwd });
      return output;
    }
    case 'Command':
      return simple(node, scope, input);
    case 'Pipeline':
      if (node.commands.length === 1) return sequence(node.commands, scope, input);
      return node.commands.reduce<Output>((piped, command, at) => {
        // A pipe hides whether the command before it worked.
        if (at > 0) scope.trace.facts.delete('applied');
        return walk(command, subshell(scope), piped);
      }, input);
    case 'AndOr':
      return andOr(node, scope, input);
    case 'CompoundList':
      return sequence(node.commands, scope, input);
    case 'BraceGroup':
      return walk(node.body, scope, input);
    case 'Subshell':
    case 'Coproc':
      return walk(node.body, subshell(scope), input);
    case 'Redirected':
      return redirected(node.redirects, { program: 'sh', args: [], input, scope }, (stdin) =>
        walk(node.command, scope, stdin),
      );
    case 'If': {
      walk(node.clause, scope, input);
      // The only branch of `if cd x` runs once that has worked.
      const { formerCwd } = scope;
      const isOnlyThen = !node.else && node.elif.length === 0 && isOneCommand(node.clause);
      if (isOnlyThen) scope.formerCwd = undefined;
      all(branchesOf(node, scope));
      scope.formerCwd ??= formerCwd;
      return undefined;
    }
    case 'Case':
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) walkInside(word, scope);
      return all(casesOf(node, scope).map((item) => item.body));
    case 'For':
      return forLoop(node, scope, input);
    case 'Select':
      return forLoop({ ...node, type: 'For', name: node.name, wordlist: node.wordlist, body: node.body }, scope, input);
    case 'While':
      return repeatedly(scope, () => sequence([node.clause, node.body], scope, input));
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) if (part) walkInside(part, scope);
      return repeatedly(scope, () => walk(node.body, scope, input));
    case 'Function':
      scope.functions.set(node.name.value, node.body);
      return '';
    default:
      return walkInside(node, scope);
  }
}

export const walk = (node: Node, scope: Scope, input: Output): Output => deeper(scope, () => visit(node, scope, input));
