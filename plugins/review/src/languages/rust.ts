import type { Node } from '@keelson/syntax';
import { field, partsIn } from '../syntax/nodes.ts';
import { type Declared, type Language, type Mark, skipIf } from './language.ts';

const TEST_ATTRIBUTE = /^#\[(cfg_attr\(.*,)?(\w+::)*(\w*test|test_case|quickcheck)\b/;
const NEVER =
  /^(any\(\)|false|FALSE|never|ignored?|disabled|skip|off|not\((test|all\(\))\))$|^all\(.*\b(any\(\)|false|FALSE)/;

export const rust: Language = {
  testsIn: (root) => testsAmong(root, [], []),
  governs: (text) => /^\s*#!\[/m.test(text),
  discovery: () => 'name',
};

function testsAmong(block: Node | undefined, suites: string[], inherited: Mark[]): Declared[] {
  const items = partsIn(block);
  const shared = [...inherited, ...items.filter(({ type }) => type === 'inner_attribute_item').flatMap(marksOf)];
  let attributes: Node[] = [];
  return items.flatMap((item): Declared[] => {
    if (item.type === 'attribute_item') {
      attributes.push(item);
      return [];
    }
    const own = attributes;
    attributes = [];
    const node = item.type === 'expression_statement' ? (partsIn(item)[0] ?? item) : item;
    const marks = (): Mark[] => [...shared, ...own.flatMap(marksOf)];
    const [name = '', body] = [field(node, 'name')?.text, field(node, 'body')];
    if (node.type === 'mod_item') return testsAmong(body, [...suites, name], marks());
    if (node.type === 'function_item') {
      return own.some((attribute) => TEST_ATTRIBUTE.test(compact(attribute)))
        ? [{ name, suites, node, body, marks: marks() }]
        : [];
    }
    // A project's own macro, such as `cli_test!(name, ...)`.
    const declared =
      node.type === 'macro_invocation'
        ? /^\w*test\w*!\s*\(\s*(?:#\[[^\]]*]\s*)*(\w+)\s*,/.exec(node.text)?.[1]
        : undefined;
    return declared ? [{ name: declared, suites, node, body: partsIn(node).at(-1), marks: marks() }] : [];
  });
}

const compact = (attribute: Node): string => attribute.text.replace(/\s+/g, '').replace('#!', '#');

function marksOf(node: Node): Mark[] {
  const text = compact(node);
  if (/^#\[ignore\b/.test(text)) return skipIf(true, node, '#[ignore]');
  if (/^#\[should_panic\b/.test(text)) return [{ kind: 'inverted', node, label: '#[should_panic]' }];
  const ignoredIf = /^#\[cfg_attr\((.*),ignore\b/.exec(text)?.[1];
  if (ignoredIf) return skipIf(/^(test|true|all\(\))$/.test(ignoredIf) || undefined, node, '#[cfg_attr(ignore)]');
  const builtIf = /^#\[cfg\((.*)\)]$/.exec(text)?.[1];
  return builtIf && builtIf !== 'test' ? skipIf(NEVER.test(builtIf) || undefined, node, '#[cfg]') : [];
}
