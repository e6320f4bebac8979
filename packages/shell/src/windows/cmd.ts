// The line given to `cmd /c`. Its built-in commands are cmdlet aliases with switches in another form.
import { overwrite, write } from '../files.ts';
import { invoke } from '../invoke.ts';
import { gap } from '../marks.ts';
import { lists } from '../program.ts';
import { assign, type Call, raise, type Scope, spend } from '../scope.ts';
import { variable } from '../words.ts';
import { runCmdlet, slashed } from './cmdlets.ts';

const BUILT_IN = 'del erase rd rmdir dir type echo cd chdir md mkdir copy move ren';
const asWord = (...values: string[]) => ({ source: values[0] ?? '', values });

function runOne(tokens: string[], scope: Scope): void {
  const call: Call = { program: 'cmd', args: [], input: undefined, scope };
  const words: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as string;
    const isRedirect = /^\d?>>?$/.test(token);
    const text = (isRedirect ? (tokens[++at] ?? '') : token)
      .replaceAll('"', '')
      .replace(
        /%(\w+)%/g,
        (source, name) => variable(scope, name.toUpperCase().replace(/^TE?MP$/, 'TMPDIR'))?.[0] ?? gap(source),
      );
    if (!isRedirect) words.push(...(/^\d?>&\d$/.test(token) ? [] : [text]));
    else if (text.toLowerCase() === 'nul') continue;
    else if (token.endsWith('>>')) write(call, slashed(text), 'append');
    else overwrite(call, slashed(text));
  }
  // `if exist dist rmdir /s /q dist`
  const start = /^if (not )?exist /i.exec(words.join(' '))?.[0].split(' ').length ?? 0;
  const [name = '', ...args] = words.slice(start);
  const program = name.toLowerCase();
  const [, key, value] = program === 'set' ? (/^(\w+)=(.*)/.exec(args.join(' ')) ?? []) : [];
  if (key) assign(scope, key, value ?? '', true);
  else if (lists(BUILT_IN, program)) {
    const operands = args.filter((arg) => !/^\/{1,2}[a-z](:\w+|\/[a-z])*$/i.test(arg));
    const lined = lists('del erase rd rmdir type md mkdir', program)
      ? [asWord(...operands)]
      : operands.map((operand) => asWord(operand));
    runCmdlet(
      { ...call, program },
      args.some((arg) => /^(\/{1,2}[a-z])*\/{1,2}s(\/[a-z])*$/i.test(arg)) ? [...lined, asWord('-recurse')] : lined,
    );
  } else if (lists('if for call start', program)) raise(scope, 'unknown');
  else if (name) invoke([name, ...args], scope, undefined, false);
}

export function runCmd(text: string, scope: Scope): void {
  let tokens: string[] = [];
  for (const token of `${text}\n`.match(/\d?>&\d|\d?>>?|[&|\n]|(?:"[^"\n]*"|[^\s&|>"])+/g) ?? []) {
    if (!spend(scope.trace, 0.25)) return;
    if (!/^[&|\n]$/.test(token)) tokens.push(token);
    else {
      runOne(tokens, scope);
      tokens = [];
    }
  }
}
