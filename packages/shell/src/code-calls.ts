// Picks the function calls out of Python, JavaScript, Ruby, Perl or PHP, with those arguments that are plain strings.
import { gap } from './marks.ts';

export interface CodeCall {
  name: string;
  /** The name before the dot, and the string that it stands for, as in `Path('a').unlink()`. */
  owner: string;
  subject: string | undefined;
  /** Undefined where an argument is not a string, or a name for one. */
  args: (string | undefined)[];
  /** The strings of a list among the arguments. */
  list: string[];
  /** What follows the opening bracket, without the text of its strings. */
  rest: string;
}

const MOST_CALLS = 2000;
export const STRINGS =
  /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?|`(?:[^`\\]|\\[\s\S])*`?/;
const SLASH_COMMENTS = /(?<![:\\])\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENTS = /(?<![$\w])#.*/;
/** A string or a name, perhaps inside a call that only wraps a path. */
const VALUE = String.raw`(?:[\w.]{0,24}(?:Path|expanduser|resolve|str)\(("\d+"|\w+)\)|("\d+"|\$?\w{1,64}))`;

/** Code with each string replaced by `"N"` and no comments, so that text which only mentions a call is not one. */
function skeletonOf(code: string, language: string): { skeleton: string; strings: string[] } {
  const comments = language === 'node' ? SLASH_COMMENTS : HASH_COMMENTS;
  const strings: string[] = [];
  const tokens = new RegExp(String.raw`(\b[rbf]{1,2})?(${STRINGS.source})|${comments.source}`, 'g');
  const skeleton = code.replace(tokens, (_, prefix?: string, text?: string) => {
    if (text === undefined) return '';
    const size = /^("""|''')/.test(text) ? 3 : 1;
    const holes = prefix?.includes('f') ? /\{[^{}]*\}/g : /[$#]\{[^{}]*\}/g;
    const value = text.slice(size, -size).replace(/\\(["'\\])/g, '$1');
    const slot = `"${strings.push(value.replace(holes, (hole) => gap(hole))) - 1}"`;
    return text[0] === '`' && language !== 'node' ? `system(${slot})` : slot;
  });
  return { skeleton: skeleton.replace(/[ \t]+/g, ' ').replace(/([(,[])\s+/g, '$1'), strings };
}

export function callsIn(code: string, language: string, names: RegExp): CodeCall[] {
  const { skeleton, strings } = skeletonOf(code, language);
  const steps = new RegExp(
    String.raw`(?<![\w.$])(\$?\w{1,64}) ?= ?(?:${VALUE} ?(?=[;\n]|$))?|\b(\w{1,32})(?: ?\(| (?=["$]))`,
    'g',
  );
  const [ownerAtEnd, argument] = [
    new RegExp(String.raw`${VALUE}\.$`),
    new RegExp(`(?:mode ?= ?|my )?${VALUE} ?(,|(?=[);\\n]|$))`, 'y'),
  ];
  const bound = new Map<string, string | undefined>();
  const valueFor = (token = '') => (token[0] === '"' ? strings[Number(token.slice(1, -1))] : bound.get(token));
  const calls: CodeCall[] = [];
  for (const { 0: text, 1: variable, 2: wrapped, 3: bare, 4: name = '', index } of skeleton.matchAll(steps)) {
    if (variable) bound.set(variable, valueFor(wrapped ?? bare));
    if (!names.test(name) || calls.length >= MOST_CALLS) continue;
    const before = skeleton.slice(Math.max(0, index - 80), index);
    const owner = ownerAtEnd.exec(before);
    const rest = skeleton.slice(index + text.length, index + 400).split(/[;\n]/, 1)[0] ?? '';
    const args: CodeCall['args'] = [];
    argument.lastIndex = 0;
    for (let next = argument.exec(rest); next; next = next[3] ? argument.exec(rest) : null)
      args.push(valueFor(next[1] ?? next[2]));
    const items = /^(?:"\d+",)?\[([^\]]*)\]/.exec(rest)?.[1]?.split(',').filter(Boolean) ?? [];
    const list = items.map((item) => valueFor(item.trim()) ?? gap(item));
    calls.push({ name, owner: owner?.[2] ?? '', subject: valueFor(owner?.[1] ?? owner?.[2] ?? ''), args, list, rest });
  }
  return calls;
}
