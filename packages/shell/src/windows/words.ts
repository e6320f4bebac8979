// Reads one PowerShell word, running the blocks and subexpressions inside it.
import { overwrite, remove, write } from '../files.ts';
import { gap } from '../marks.ts';
import { runBlock } from '../powershell.ts';
import { deeper, raise, type Scope, spend } from '../scope.ts';
import { variable } from '../words.ts';
import { slashed } from './cmdlets.ts';

export interface Cursor {
  text: string;
  at: number;
}

export interface Word {
  source: string;
  /** More than one for a list such as `a, b`. */
  values: string[];
}

const PURE_METHODS =
  /^(to\w+|trim\w*|split|join|substring|contains\w*|startswith|endswith|(last)?indexof|pad\w+|format|match(es)?|ismatch|round|floor|min|max|abs|get(?!response)\w+|read\w+|exists|combine|parse|isnullor\w+|equals|add(days|hours|minutes))$/i;

export function take(cursor: Cursor, pattern: RegExp): string {
  pattern.lastIndex = cursor.at;
  const text = pattern.exec(cursor.text)?.[0] ?? '';
  cursor.at += text.length;
  return text;
}

function nested(cursor: Cursor, scope: Scope, closer: string): string {
  const start = cursor.at;
  return (
    deeper(scope, () => runBlock(cursor, scope, closer))?.trimEnd() ??
    gap(`(${cursor.text.slice(start, cursor.at)}`, true)
  );
}

function expansion(cursor: Cursor, scope: Scope): string | undefined {
  if (take(cursor, /\$\(/y)) return nested(cursor, scope, ')');
  const source = take(cursor, /\$(\{[\w:]+\}|env:\w+|\w+)/iy).replace(/[{}]/g, '');
  if (!source) return undefined;
  const name = /^\$(?:env:(\w+)|(home|pwd))$/i.exec(source);
  if (!name)
    return /^\$(true|false)$/i.test(source)
      ? source.slice(1).toLowerCase()
      : (scope.variables.get(source.toLowerCase())?.[0] ?? gap(source));
  const key = name[1] ?? name[2] ?? '';
  return (variable(scope, key) ?? variable(scope, key.toUpperCase().replace(/^TE?MP$/, 'TMPDIR')))?.[0] ?? gap(source);
}

function interpolated(cursor: Cursor, scope: Scope, isHere: boolean): string {
  let value = '';
  while (cursor.at < cursor.text.length && spend(scope.trace, 0.05)) {
    if (take(cursor, isHere ? /\n"@/y : /"(?!")/y)) return value;
    const escaped = take(cursor, isHere ? /`[\s\S]/y : /`[\s\S]|""/y);
    value += escaped
      ? escaped === '`n'
        ? '\n'
        : escaped[1]
      : (expansion(cursor, scope) ?? take(cursor, /[^"`$\n]+|[\s\S]/y));
  }
  raise(scope, 'unknown');
  return value;
}

/** A .NET call such as `[IO.File]::Delete('x')`. `owner` is the source text before the bracket. */
function method(scope: Scope, owner: string, args: string): void {
  const name = /\w+$/.exec(owner)?.[0] ?? '';
  if (!PURE_METHODS.test(name)) raise(scope, 'unknown');
  if (!/io\.(file|directory)\]::\w+$/i.test(owner)) return;
  const call = { program: 'powershell', args: [], input: undefined, scope };
  const path = slashed(args.split('\n')[0] ?? '');
  if (/^writeall/i.test(name)) overwrite(call, path);
  else if (/^appendall/i.test(name)) write(call, path, 'append');
  else if (/^delete$/i.test(name)) remove(call, path, args.endsWith('\ntrue'));
}

/** `afterVariable`: an `=` here is an assignment, even with no space after it. */
export function readWord(cursor: Cursor, scope: Scope, afterVariable = false): Word {
  const start = cursor.at;
  const operator = take(cursor, afterVariable ? /[-+*]?=|&/y : /&/y);
  if (operator) return { source: operator, values: [operator] };
  const values: string[] = [];
  let value = '';
  let isExpression = false;
  while (cursor.at < cursor.text.length && spend(scope.trace, 0.1)) {
    const before = cursor.text.slice(Math.max(start, cursor.at - 80), cursor.at);
    const quoted = take(cursor, /@'[ \t]*\n[\s\S]*?\n'@|'(?:[^']|'')*'/y);
    if (quoted)
      value +=
        quoted[0] === '@' ? quoted.slice(quoted.indexOf('\n') + 1, -3) : quoted.slice(1, -1).replaceAll("''", "'");
    else if (take(cursor, /@"[ \t]*\n/y)) value += interpolated(cursor, scope, true);
    else if (take(cursor, /"/y)) value += interpolated(cursor, scope, false);
    else if (take(cursor, /@?\(/y)) {
      const inner = nested(cursor, scope, ')');
      const isCall = /(\.|::)\w+$/.test(before);
      if (isCall) method(scope, before, inner);
      [value, isExpression] = [isCall ? gap(before, true) : value + inner, true];
    } else if (take(cursor, /@\{[^{}()]*\}/y)) value += gap('@{}');
    else if (take(cursor, /@?\{/y)) {
      nested(cursor, scope, '}');
      value += gap('{}');
    } else if (take(cursor, /[ \t]*,\s*/y)) {
      values.push(value);
      value = '';
    } else {
      const expanded = expansion(cursor, scope);
      if (expanded !== undefined) {
        [value, isExpression] = [value + expanded, true];
        if (before === '' && /^[-+*]?=/.test(cursor.text.slice(cursor.at, cursor.at + 2))) break;
        continue;
      }
      const member: string = isExpression ? take(cursor, /\.\w+/y) : '';
      const text = member || take(cursor, /`[^\n]|[^\s;|&(){}'"`$,>]+|[$']/y);
      if (!text) break;
      if (text === "'") raise(scope, 'unknown');
      if (!member) value += text[0] === '`' ? text[1] : text;
      else if (!/^\.(fullname|path)$/i.test(member)) value = gap(before + member, true);
      isExpression = member !== '';
    }
  }
  if (cursor.at === start) cursor.at++;
  const source = cursor.text.slice(start, cursor.at);
  // Setting a property can change a file.
  if (isExpression && source.includes('.') && /^\s*=/.test(cursor.text.slice(cursor.at, cursor.at + 4)))
    raise(scope, 'unknown');
  return { source, values: [...values, value.replace(/^~(?=$|[\\/])/, () => scope.trace.places.home)] };
}
