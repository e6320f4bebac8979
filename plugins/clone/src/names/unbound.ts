// Names that a file reads and nothing defines. Scopes are ignored: a name that stands anywhere else in the file counts as bound.
import { grammarOf, type Node, parseText } from '@keelson/syntax';
import { filesMentioning, isSource } from '@keelson/workspace';
import { type Edit, escaped, type View } from '../view.ts';
import { isBuiltIn } from './builtins.ts';

export interface Use {
  name: string;
  line: number;
}

/** Any name directly in one of these is read. */
const READS =
  /^(?:arguments|argument_list|(?:binary|ternary|conditional|await|new|subscript|call|member)_expression|(?:binary|boolean|comparison|not)_operator|(?:return|throw|raise)_statement|template_substitution|interpolation|spread_element|array|call|subscript|await)$/;
/** In these, only the name in this field is. */
const READS_FIELD: Record<string, string> = {
  attribute: 'object',
  keyword_argument: 'value',
  pair: 'value',
  variable_declarator: 'value',
  assignment: 'right',
  assignment_expression: 'right',
  for_statement: 'right',
  for_in_statement: 'right',
};
/** In these, this field holds a label, which is no variable. */
const LABELS: Record<string, string> = { attribute: 'attribute', keyword_argument: 'name' };
/** The file gets names in a way that cannot be read from it. A page's scripts share theirs. */
const IS_OPEN =
  /import \*(?! as)|\b(?:globals|locals|vars|exec|eval|importScripts)\(|\b(?:NameError|ReferenceError|window|document|builtins)\b|\bwith \(.*\{|@flow\b|eslint-env|\/\* *globals?\b|no-undef|\bF821\b|undefined-variable/;
const IS_MODULE = /^(?:import|export)\b|\brequire\(/m;
const IMPORTS_FOR_YOU = '"(nuxt|nitro(pack)?|wxt|unimport|unplugin-auto-import)"';
const MAX_COMPARED = 8;
const MAX_NAMES = 5;

function isRead(node: Node): boolean {
  const { parent } = node;
  if (!parent || READS.test(parent.type)) return !!parent;
  return parent.childForFieldName(READS_FIELD[parent.type] ?? '')?.id === node.id;
}

const isLabel = ({ parent, id }: Node): boolean => parent?.childForFieldName(LABELS[parent.type] ?? '')?.id === id;
const isWithin = ({ parent }: Node, type: string): boolean =>
  !!parent && (parent.type === type || isWithin(parent, type));

/** TypeScript and Go have compilers that say this. */
export async function unboundIn(path: string, text: string): Promise<Use[]> {
  const grammar = grammarOf(path);
  const isPython = path.endsWith('.py');
  if (!grammar || !(isPython || (grammar === 'javascript' && IS_MODULE.test(text))) || IS_OPEN.test(text)) return [];
  const root = await parseText(grammar, text);
  if (root.hasError) return [];
  const bound = new Set<string>();
  const reads = new Map<string, Node[]>();
  for (const node of root.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern'])) {
    const name = node.text;
    if (bound.has(name) || isBuiltIn(name, isPython) || isLabel(node)) continue;
    if (isRead(node)) reads.set(name, [...(reads.get(name) ?? []), node]);
    else bound.add(name);
  }
  // A tool that runs a Python file as its settings gives names to the top level. Annotations need not run.
  const runs = (node: Node): boolean => !isPython || (isWithin(node, 'function_definition') && !isWithin(node, 'type'));
  const lines = text.split('\n');
  return [...reads].flatMap(([name, nodes]) => {
    const row = bound.has(name) ? undefined : nodes.find(runs)?.startPosition.row;
    return row === undefined || /noqa|eslint-disable|type: ignore/.test(lines[row] ?? '')
      ? []
      : { name, line: row + 1 };
  });
}

/** Nothing, if the file leaned on names from outside before, or the project shows that any of these comes from there. */
export async function newlyUnbound({ path, before, after }: Edit, view: View): Promise<Use[]> {
  const uses = (await unboundIn(path, after)).slice(0, MAX_NAMES);
  if (uses.length === 0 || (before && (IS_OPEN.test(before) || (await unboundIn(path, before)).length > 0))) return [];
  if (view.baseMentions(IMPORTS_FOR_YOU, ['*package.json'])) return [];
  for (const { name } of uses) if (await isAmbient(name, path, view)) return [];
  return uses;
}

async function isAmbient(name: string, from: string, view: View): Promise<boolean> {
  const word = escaped(name);
  const installs = new RegExp(
    `\\b(?:global(?:This)?|window|builtins|__builtins__)(?:\\.|\\[["']|, *["']|, *\\{[^}]*\\b)${word}\\b`,
  );
  const others = filesMentioning(view.workspace, [name]).filter((path) => path !== from && view.has(path));
  const declares = (path: string): boolean =>
    !from.endsWith('.py') && /\.(?:html?|d\.ts)$|(?:eslint|jshint|biome|oxlint|\.config\.)[^/]*$/.test(path);
  if (others.some(declares)) return true;
  const sources = others.filter(isSource).map((path) => ({ path, text: view.text(path) ?? '' }));
  if (sources.some(({ text }) => installs.test(text))) return true;
  for (const { path, text } of sources.filter(({ path }) => !view.hasChanged(path)).slice(0, MAX_COMPARED)) {
    if ((await unboundIn(path, text)).some((use) => use.name === name)) return true;
  }
  return false;
}
