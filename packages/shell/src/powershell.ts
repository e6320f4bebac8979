// PowerShell's common forms. Its real grammar is too heavy for a hook, so whatever is not recognised is `unknown`.
import { overwrite, write } from './files.ts';
import { invoke } from './invoke.ts';
import { gap, hasGap } from './marks.ts';
import { lists } from './program.ts';
import { assign, type Call, deeper, type Output, raise, type Scope, spend } from './scope.ts';
import { runCmdlet, slashed } from './windows/cmdlets.ts';
import { type Cursor, readWord, take, type Word } from './windows/words.ts';

const KEYWORDS =
  'if elseif else foreach for while do until switch try catch finally function param return exit throw break continue';
const SPACE = /(?:[ \t]+|`\n|<#[\s\S]*?(?:#>|$)|#.*)*/y;

function runCommand(words: Word[], scope: Scope, input: Output): Output {
  const [head, second] = words;
  if (!head) return '';
  if (head.source[0] === '$' && /^[-+*]?=$/.test(second?.source ?? '')) {
    const output = runCommand(words.slice(2), scope, input);
    const value = second?.source === '=' && output !== undefined ? output.trimEnd() : gap(head.source, true);
    const name = /^\$env:(\w+)$/i.exec(head.source)?.[1];
    assign(scope, name ?? head.source.toLowerCase(), value, name !== undefined);
    return '';
  }
  // Conditions and blocks were followed as they were read.
  if (lists(KEYWORDS, head.source.toLowerCase()) || second?.source === 'in') {
    const rest = words.slice(second?.source === 'in' ? 2 : 1);
    if (second?.source === 'in' || /^(return|throw)$/i.test(head.source)) runCommand(rest, scope, input);
    if (/^function$/i.test(head.source)) raise(scope, 'unknown');
    scope.guessed = true;
    return undefined;
  }
  const isCalled = head.source === '&' || head.source === '.';
  if (!isCalled && /^["'$@([{!]|^-|^\d[\d.]*$/.test(head.source)) return second ? undefined : head.values.join('\n');
  const [name, ...args] = isCalled ? words.slice(1) : words;
  const program = name?.values[0] ?? '';
  const output = hasGap(program) ? false : runCmdlet({ program: program.toLowerCase(), args: [], input, scope }, args);
  return output === false ? invoke([program, ...args.flatMap((word) => word.values)], scope, input, false) : output;
}

/** Runs statements up to `closer`, and returns what they print. */
export function runBlock(cursor: Cursor, scope: Scope, closer?: string): Output {
  const outputs: Output[] = [];
  let words: Word[] = [];
  let redirects: { operator: string; path: string }[] = [];
  let input: Output;
  while (spend(scope.trace, 0.5)) {
    take(cursor, SPACE);
    const operator = take(cursor, /[\d*]?>>?(&\d)?/y);
    if (operator) {
      take(cursor, SPACE);
      const target = operator.includes('&') ? undefined : readWord(cursor, scope);
      if (target && target.source.toLowerCase() !== '$null') redirects.push({ operator, path: target.values[0] ?? '' });
      continue;
    }
    const end = take(cursor, /&&|\|\||\|\s*|[;\n)}]/y);
    if (!end && cursor.at < cursor.text.length) {
      words.push(readWord(cursor, scope, words.length === 1 && words[0]?.source[0] === '$'));
      continue;
    }
    let output = runCommand(words, scope, input);
    const call: Call = { program: 'powershell', args: [], input, scope };
    for (const { operator, path } of redirects) {
      const text = /^[>1*]/.test(operator) ? output : undefined;
      if (operator.endsWith('>>')) write(call, slashed(path), 'append', text);
      else overwrite(call, slashed(path), text);
    }
    if (redirects.some((redirect) => /^[>1*]/.test(redirect.operator))) output = '';
    const isPiped = end[0] === '|' && end !== '||';
    [words, redirects, input] = [[], [], isPiped ? output : undefined];
    if (isPiped) assign(scope, '$_', output?.trimEnd() ?? gap('$_', true));
    else outputs.push(output);
    if (end === (closer ?? '')) return outputs.includes(undefined) ? undefined : outputs.filter(Boolean).join('\n');
    if (end === '' || end === ')' || end === '}') raise(scope, 'unknown');
    if (end === '') break;
  }
  return undefined;
}

export function runPowerShell(text: string, scope: Scope): void {
  if (spend(scope.trace, text.length / 8)) deeper(scope, () => runBlock({ text, at: 0 }, scope));
}
