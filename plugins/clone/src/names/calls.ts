// Whether a Python function would take a call's arguments.
import { type Node, parseText } from '@keelson/syntax';

export interface Call {
  line: number;
  positional: number;
  keywords: string[];
}

/** None, if the file does anything else with the name than call it. */
export function callsOf(uses: Node[]): Call[] {
  const calls = uses.flatMap(({ parent }) => (parent?.type === 'call' ? parent : []));
  return uses.length > calls.length ? [] : calls.flatMap(callAt);
}

/** None, if it unpacks arguments. */
export function callAt(call: Node): Call[] {
  const list = call.childForFieldName('arguments');
  const args = list?.namedChildren.filter(({ type }) => type !== 'comment') ?? [];
  if (list?.type !== 'argument_list' || args.some(({ type }) => type.endsWith('splat'))) return [];
  const keywords = args.flatMap((arg) => (arg.type === 'keyword_argument' ? (arg.firstNamedChild?.text ?? []) : []));
  return [{ line: call.startPosition.row + 1, positional: args.length - keywords.length, keywords }];
}

/** The first call that would raise a TypeError. A decorator or a second definition may change anything. */
export async function refuses(module: string, name: string, calls: Call[]): Promise<Call | undefined> {
  const root = await parseText('python', module);
  const isDefinedOnce = module.match(new RegExp(`\\bdef ${name}\\b|^\\s*${name} *=`, 'gm'))?.length === 1;
  const definition = root.namedChildren.find(
    (node) => node.type === 'function_definition' && node.childForFieldName('name')?.text === name,
  );
  const parameters = definition?.childForFieldName('parameters')?.namedChildren;
  if (!isDefinedOnce || !parameters) return undefined;
  const listed = parameters.filter(({ type }) => type !== 'comment' && type !== 'positional_separator');
  const star = listed.findIndex(({ text }) => text.startsWith('*'));
  const places = star < 0 ? listed.length : star;
  const takes = (rest: RegExp): boolean => listed.some(({ text }) => rest.test(text));
  const names = listed.map(({ text }) => /^[\p{L}\p{N}_]+/u.exec(text)?.[0]);
  return calls.find(({ positional, keywords }) => {
    const isLeftOut = ({ type }: Node, at: number): boolean =>
      !!names[at] && !type.includes('default') && at >= Math.min(positional, places) && !keywords.includes(names[at]);
    const hasExtra =
      (positional > places && !takes(/^\*\w/)) || (keywords.some((key) => !names.includes(key)) && !takes(/^\*\*/));
    return hasExtra || listed.some(isLeftOut);
  });
}
