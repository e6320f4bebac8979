import { textOf } from '../files.ts';
import { has, type Parsed, parseFlags, valuesOf } from '../flags.ts';
import { invoke } from '../invoke.ts';
import { gap } from '../marks.ts';
import { type Call, type Output, raise, subshell } from '../scope.ts';
import { runText } from '../walk.ts';

const MOST_ROUNDS = 40;
const VALUED = '-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars';

function itemsOf(input: Output, byLine: boolean): string[] {
  const unseen = [gap('<input>', true)];
  if (input === undefined) return unseen;
  // Quotes group words, and anything subtler is not followed.
  const items = byLine ? input.split('\n') : (input.match(/(?:"[^"\n]*"|'[^'\n]*'|\\.|\S)+/g) ?? []);
  const unquoted = items.filter(Boolean).map((item) => item.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
  return unquoted.length > MOST_ROUNDS ? unseen : unquoted;
}

export function xargs(call: Call, _: Parsed, args: string[]): Output {
  const start = args.findIndex(
    (arg, at) => arg[0] !== '-' && !/^-[a-zA-Z0-9]*[adEIJLnPRsS]$|^--/.test(args[at - 1] ?? ''),
  );
  const own = (at: number) => start < 0 || at < start;
  // `-i` and `--replace` are `-I` with an optional value.
  const spelled = args.map((arg, at) =>
    own(at)
      ? arg.replace(/^(-[0rtp]*)i(.*)$|^--replace(?:=(.*))?$/, (_all, head, a, b) => `${head ?? '-'}I${a || b || '{}'}`)
      : arg,
  );
  const parsed = parseFlags(spelled, { valued: VALUED, ordered: true });
  const command = parsed.operands.length > 0 ? parsed.operands : ['echo'];
  const [file] = valuesOf(parsed, '-a --arg-file');
  const [slot] = valuesOf(parsed, '-I -J');
  const isSplitOddly = valuesOf(parsed, '-d --delimiter').some((delimiter) => !/^(\\n|\n)$/.test(delimiter));
  const input = isSplitOddly ? undefined : file === undefined ? call.input : textOf(call.scope, file);
  const items = itemsOf(input, slot !== undefined || has(parsed, '-0 -d --null --delimiter'));
  const size = Number(valuesOf(parsed, '-n --max-args')[0]) || items.length || 1;
  if (has(parsed, '-L -l') && items.length > 1) call.scope.guessed = true;
  const run = (words: string[]) => invoke(words, subshell(call.scope), undefined, false);
  const outputs: Output[] = [];
  if (slot) for (const item of items) outputs.push(run(command.map((word) => word.replaceAll(slot, () => item))));
  for (let at = 0; !slot && (at === 0 || at < items.length); at += Math.max(size, 1)) {
    outputs.push(run([...command, ...items.slice(at, at + size)]));
  }
  return outputs.includes(undefined) ? undefined : outputs.join('');
}

/** GNU parallel gives its command to a shell. Its many replacement strings are all taken for the item. */
export function parallel(call: Call, parsed: Parsed): undefined {
  const divider = parsed.operands.findIndex((word) => word.startsWith(':::'));
  const command = parsed.operands.slice(0, divider < 0 ? undefined : divider).join(' ');
  const listed = parsed.operands[divider] === ':::' ? parsed.operands.slice(divider + 1).join('\n') : undefined;
  const slots = /\{[\d/.#%]*\}/g;
  if (command === '' || command.includes('{=') || has(parsed, '-I -S')) raise(call.scope, 'unknown');
  for (const item of itemsOf(divider < 0 ? call.input : listed, true)) {
    const quoted = command === '' ? item : `'${item.replaceAll("'", "'\\''")}'`;
    const filled = command.replace(slots, (slot) => (slot === '{}' ? quoted : gap(slot, true)));
    runText(filled === command ? `${command} ${quoted}` : filled, subshell(call.scope));
  }
}
