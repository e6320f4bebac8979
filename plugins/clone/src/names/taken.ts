// The names that a file takes from other modules: by importing them, or by calling them on a module.
import { groupBy } from '@keelson/plugin-kit';
import { grammarOf, type Node, parseText } from '@keelson/syntax';
import { isGuarded, pythonNames } from '../needs/read.ts';
import { type Call, callAt, callsOf } from './calls.ts';

export interface Taken {
  name: string;
  line: number;
  from: string;
  /** In Python, how the file calls it. */
  calls: Call[];
}

type Reader = (node: Node, uses: (name: string) => Node[]) => Taken[];

const lineOf = (node: Node): number => node.startPosition.row + 1;
const relativeIn = (text: Node | null | undefined): string | undefined =>
  /^["'](\.[^?]*)["']$/.exec(text?.text ?? '')?.[1];
const isCalled = (node: Node): boolean => node.parent?.childForFieldName('function')?.id === node.id;

/** Nothing, if the file also hands the module on, or has another thing of its name. */
function calledOn(from: string, uses: Node[]): Taken[] {
  const members = uses.flatMap(({ id, parent }) => (parent?.childForFieldName('object')?.id === id ? parent : []));
  const isSet = ({ id, parent }: Node): boolean => parent?.childForFieldName('left')?.id === id;
  if (uses.length > members.length || members.some(isSet)) return [];
  return members.flatMap((member) => {
    const name = (member.childForFieldName('attribute') ?? member.childForFieldName('property'))?.text;
    if (!name || !member.parent || !isCalled(member) || isGuarded(member) || member.parent.text.includes('?.'))
      return [];
    return { from, name, line: lineOf(member), calls: member.type === 'attribute' ? callAt(member.parent) : [] };
  });
}

const fromScript: Reader = (node, uses) => {
  const from = relativeIn(node.childForFieldName('source'));
  if (!from) return [];
  const whole = node.descendantsOfType('namespace_import')[0]?.firstNamedChild?.text;
  if (whole) return calledOn(from, uses(whole));
  const specifiers = node.descendantsOfType(['import_specifier', 'export_specifier']);
  return specifiers.map((part) => ({
    from,
    line: lineOf(node),
    name: part.childForFieldName('name')?.text ?? '',
    calls: [],
  }));
};

const partsOf = (node: Node): [name: string, local: string][] =>
  node.childrenForFieldName('name').map(({ text }) => {
    const [name = '', local = name] = text.split(/\s+as\s+/);
    return [name, local];
  });

const READERS: Record<string, Reader> = {
  export_statement: fromScript,
  import_statement: (node, uses) =>
    node.childForFieldName('source')
      ? fromScript(node, uses)
      : partsOf(node).flatMap(([name, local]) => calledOn(name, uses(local))),
  import_from_statement(node, uses) {
    const from = node.childForFieldName('module_name')?.text ?? '';
    return partsOf(node).flatMap(([name, local]) => [
      { from, line: lineOf(node), name, calls: callsOf(uses(local)) },
      ...calledOn(pythonNames(from, [name])[1] ?? '', uses(local)),
    ]);
  },
  variable_declarator(node, uses) {
    const [target, value] = [node.childForFieldName('name'), node.childForFieldName('value')];
    const isRequire = value?.childForFieldName('function')?.text === 'require';
    const from = isRequire && relativeIn(value.childForFieldName('arguments')?.firstNamedChild);
    if (!from || !target) return [];
    if (target.type === 'identifier') return calledOn(from, uses(target.text));
    // A name that is not there is only undefined, until it is called.
    return target.namedChildren
      .filter(
        ({ type, text }) => type.startsWith('shorthand') && uses(text).some((use) => isCalled(use) && !isGuarded(use)),
      )
      .map(({ text }) => ({ from, line: lineOf(node), name: text, calls: [] }));
  },
};

export async function takenBy(path: string, text: string): Promise<Taken[]> {
  const grammar = grammarOf(path);
  if (!grammar || !/\.(?:py|[cm]?[jt]sx?)$/.test(path)) return [];
  const root = await parseText(grammar, text);
  let names: Map<string, Node[]> | undefined;
  const usesBeside = (declaration: Node) => (name: string) => {
    names ??= groupBy(root.descendantsOfType('identifier'), (node) => node.text);
    return (names.get(name) ?? []).filter(
      ({ startIndex }) => startIndex < declaration.startIndex || startIndex >= declaration.endIndex,
    );
  };
  return root
    .descendantsOfType(Object.keys(READERS))
    .flatMap((node) => (isGuarded(node) ? [] : (READERS[node.type]?.(node, usesBeside(node)) ?? [])));
}
