// A command's words as they would be typed, with the variables that are known filled in.
import { type Command, parse, type Word, type WordPart } from 'unbash';

export type Variables = Record<string, string>;

/** Only such a value reads the same wherever it is pasted. */
export const isPlain = (value: string): boolean => /^[\w@%+=:,./* -]*$/.test(value);

function partText(part: WordPart, variables: Variables): string {
  const known = (name: string): string | undefined =>
    Object.hasOwn(variables, name) && isPlain(variables[name] ?? '') ? variables[name] : undefined;
  if (part.type === 'DoubleQuoted') return `"${part.parts.map((inner) => partText(inner, variables)).join('')}"`;
  if (part.type === 'SimpleExpansion') return known(part.text.slice(1)) ?? part.text;
  if (part.type !== 'ParameterExpansion' || part.prefix || part.index) return part.text;
  const { operation, parameter } = part;
  if (!operation) return known(parameter) ?? part.text;
  const hasDefault = operation.type === 'Default' && /[-=]/.test(operation.operator);
  return hasDefault ? known(parameter) || wordText(operation.operand, variables) : part.text;
}

export function wordText({ text, parts }: Pick<Word, 'text' | 'parts'>, variables: Variables): string {
  if (/^"\$(?:@|\{@\})"$/.test(text)) return variables['@'] ?? text;
  return parts && text.includes('$') ? parts.map((part) => partText(part, variables)).join('') : text;
}

export interface Spelling {
  /** Unquoted. */
  values: string[];
  /** With their quotes. */
  texts: string[];
}

function asWritten({ name, args }: Command): Spelling {
  const all = name ? [name, ...args] : [];
  return {
    values: all.map((word) => (word.type === 'Word' ? word.value : word.text)),
    texts: all.map(({ text }) => text),
  };
}

export function spellingOf(command: Command, variables: Variables): Spelling {
  const written = asWritten(command);
  if (!command.name || !written.texts.some((text) => text.includes('$'))) return written;
  const filled = [command.name, ...command.args].map((word) =>
    word.type === 'Word' ? wordText(word, variables) : word.text,
  );
  // A value may hold several words, or none.
  const again = parse(filled.join(' ')).commands[0]?.command;
  return again?.type === 'Command' ? asWritten(again) : { values: [], texts: [] };
}
