import { show, write } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { isOnlyGap } from '../marks.ts';
import { type Call, raise, subshell } from '../scope.ts';
import { runText } from '../walk.ts';

/** A slash starts a pattern only where a value is expected. */
const TOKENS =
  /"(?:[^"\\\n]|\\[\s\S])*"?|#.*|(?<=(?:^|[\n(,~!{};&|=?:])[ \t]{0,16})\/(?:\[[^\]\n]{0,80}\]|[^/\\\n[]|\\.){1,400}?\/|\w+|\|\||>>|>=|[^ \t]/g;

const stringIn = (token = ''): string | undefined =>
  token.length > 1 && token[0] === '"' ? token.slice(1, -1) : undefined;

function scanProgram(call: Call, program: string): void {
  const { scope } = call;
  const tokens = program.replaceAll('\\\n', ' ').match(TOKENS) ?? [];
  // Inside `print`, a `>` outside brackets redirects; anywhere else it compares.
  let depth: number | undefined;
  tokens.forEach((token, at) => {
    const endsAfter = (offset: number) => /^[;})\n]?$/.test(tokens[at + offset + 1] ?? '');
    if (token === 'print' || token === 'printf') depth = 0;
    else if (token === 'system' || token === '|' || token === '@') {
      raise(scope, 'unknown');
      const offset = token === 'system' ? 2 : 1;
      const command = stringIn(tokens[at + offset]);
      if (command && endsAfter(offset)) runText(command, subshell(scope));
    } else if (depth === undefined) return;
    else if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    else if (
      token === ';' ||
      token === '}' ||
      (token === '\n' && depth === 0 && !/^[,&?:]|^\|\|/.test(tokens[at - 1] ?? ''))
    )
      depth = undefined;
    else if (depth <= 0 && token[0] === '>') {
      const file = endsAfter(1) ? stringIn(tokens[at + 1]) : undefined;
      if (file === undefined) raise(scope, 'unknown');
      else write(call, file, token === '>>' ? 'append' : 'edit');
    }
  });
}

export function awk(call: Call, parsed: Parsed): undefined {
  const operands = [...parsed.operands];
  const libraries = valuesOf(parsed, '-i --include');
  const isInPlace = libraries.some((name) => name.startsWith('inplace'));
  const programs = valuesOf(parsed, '-e --source');
  if (programs.length === 0 && !has(parsed, '-f -E --file --exec')) programs.push(operands.shift() ?? '');
  const isHidden = has(parsed, '-f -E -l -d -o -p -W --file --exec --load --dump-variables --profile --pretty-print');
  if (isHidden || libraries.length > Number(isInPlace) || programs.some(isOnlyGap)) raise(call.scope, 'unknown');
  for (const program of programs) scanProgram(call, program);
  for (const file of operands.filter((operand) => !/^\w+=/.test(operand))) {
    if (isInPlace) write(call, file, 'edit');
    else show(call, file);
  }
}
