// Adds and removes one table as text, since a TOML writer would reformat the file. The parser checks each result.
import { isDeepStrictEqual } from 'node:util';
import { causeOf, KeelsonError } from '@keelson/protocol';
import { parse, TomlError } from 'smol-toml';
import { messages } from './messages.ts';
import { appendSection, cutSection } from './sections.ts';

type Table = Record<string, unknown>;

/** Both are bare keys. */
export type TableName = [parent: string, name: string];

export function parseToml(text: string, file: string): Table {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    const cause = causeOf(error).split('\n')[0]?.replace('Invalid TOML document: ', '') ?? '';
    throw new KeelsonError(messages.badToml({ file, line: error instanceof TomlError ? error.line : 1, cause }));
  }
}

/** Undefined when the file's own style allows no such table, as when its parent is written inline. */
export function addTomlTable(
  text: string,
  name: TableName,
  values: Record<string, string | string[]>,
): string | undefined {
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const added = appendSection(text, [`[${name.join('.')}]`, ...lines]);
  return contentWithout(added, name) && added;
}

/** Its subtables go too. Undefined when it cannot be cut out without changing anything else. */
export function removeTomlTable(text: string, name: TableName): string | undefined {
  const key = name.map((part) => `["']?${part}["']?`).join(String.raw`[ \t]*\.[ \t]*`);
  // Up to its last line that is not blank or a comment: those below it belong to what follows.
  const table = new RegExp(
    String.raw`^[ \t]*\[[ \t]*${key}[ \t]*[.\]].*(?:(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n))*\r?\n[ \t]*[^\s#[].*)*`,
    'm',
  );
  let rest = text;
  for (let found = table.exec(rest); found; found = table.exec(rest)) {
    rest = cutSection(rest, found.index, found.index + found[0].length);
  }
  const left = contentWithout(rest, name);
  const isGone =
    left && (parse(rest, { integersAsBigInt: true })[name[0]] as Table | undefined)?.[name[1]] === undefined;
  return isGone && isDeepStrictEqual(left, contentWithout(text, name)) ? rest : undefined;
}

/** Undefined for a text that is not TOML. */
function contentWithout(text: string, [parent, name]: TableName): Table | undefined {
  try {
    const content = parse(text, { integersAsBigInt: true });
    const { [name]: _, ...others } = (content[parent] ?? {}) as Table;
    return { ...content, [parent]: others };
  } catch {
    return undefined;
  }
}
