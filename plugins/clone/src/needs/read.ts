// What a source file imports, and the other files that it names.
import { grammarOf, type Node, parseText } from '@keelson/syntax';
import type { Edit } from '../view.ts';

export interface Need {
  /** `file` is one that the compiler takes in, and `text` any string that could be a path. */
  kind: 'js' | 'python' | 'rust' | 'file' | 'text';
  name: string;
  line: number;
  /** The code copes without it. */
  optional?: boolean;
}

type Reader = (node: Node) => Omit<Need, 'line'>[];

const unquoted = (node: Node | null | undefined): string | undefined =>
  /^[a-z]*(["'`])([^"'`\n${}]+)\1$/i.exec(node?.text ?? '')?.[2];
const named = (kind: Need['kind'], ...names: (string | undefined)[]) =>
  names.flatMap((name) => (name ? { kind, name } : []));

const text: Reader = (node) => named('text', /^[\w@./ -]+\.\w{1,8}$/.exec(unquoted(node) ?? '')?.[0]);
const source: Reader = (node) => named('js', unquoted(node.childForFieldName('source')));
const moduleOf = (node: Node | null): string => (node?.childForFieldName('name') ?? node)?.text ?? '';

/** In `from a import b`, `b` may be a module of its own. */
export const pythonNames = (from: string, names: string[]): string[] => [
  from,
  ...names.map((name) => `${from.endsWith('.') ? from : `${from}.`}${name}`),
];

const JS: Record<string, Reader> = {
  import_statement: source,
  export_statement: source,
  import_require_clause: source,
  call_expression: (node) =>
    /^(?:require|import)$/.test(node.childForFieldName('function')?.text ?? '')
      ? named('js', unquoted(node.childForFieldName('arguments')?.firstNamedChild))
      : [],
  string: text,
};

/** By grammar, then by the type of a node. */
const READERS: Record<string, Record<string, Reader>> = {
  javascript: JS,
  typescript: JS,
  tsx: JS,
  python: {
    import_statement: (node) => named('python', ...node.childrenForFieldName('name').map(moduleOf)),
    import_from_statement(node) {
      const from = node.childForFieldName('module_name')?.text ?? '';
      return named('python', ...pythonNames(from, node.childrenForFieldName('name').map(moduleOf)));
    },
    string: text,
  },
  go: {
    comment: (node) => named('file', ...(/^\/\/go:embed (.*)/.exec(node.text)?.[1]?.trim().split(/ +/) ?? [])),
    interpreted_string_literal: text,
  },
  rust: {
    mod_item: (node) => (node.childForFieldName('body') ? [] : named('rust', moduleOf(node))),
    macro_invocation: (node) => named('file', /^include(?:_str|_bytes)?!\s*\(\s*"([^"]+)"/.exec(node.text)?.[1]),
    string_literal: text,
  },
  java: { string_literal: text },
};

const GUARDS = /^(?:try_statement|if_statement|ternary_expression|with_statement)$/;
export const isGuarded = ({ parent }: Node): boolean => !!parent && (GUARDS.test(parent.type) || isGuarded(parent));

async function needsIn(path: string, code: string | undefined): Promise<Need[]> {
  const grammar = grammarOf(path);
  const readers = grammar && READERS[grammar];
  if (!grammar || !readers || !code) return [];
  return (await parseText(grammar, code)).descendantsOfType(Object.keys(readers)).flatMap((node) => {
    const found = (node.isNamed && readers[node.type]?.(node)) || [];
    return found.map((need) => ({ ...need, line: node.startPosition.row + 1, optional: isGuarded(node) }));
  });
}

export interface Needs {
  edit: Edit;
  all: Need[];
  /** Those that the file did not have before, and cannot do without. */
  added: Need[];
}

export async function needsOf(edit: Edit): Promise<Needs> {
  const [before, all] = [await needsIn(edit.path, edit.before), await needsIn(edit.path, edit.after)];
  const known = new Set(before.map(({ name }) => name));
  return { edit, all, added: all.filter(({ name, optional }) => !optional && !known.has(name)) };
}
