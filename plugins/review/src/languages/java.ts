import type { Node } from '@keelson/syntax';
import { field, partsIn } from '../syntax/nodes.ts';
import { type Declared, type Language, type Mark, skipIf } from './language.ts';

const TEST_ANNOTATION = /Test$|^(TestFactory|TestTemplate|Theory|Property)$/;
const IMPORTS_ANNOTATION = /import org\.(junit|testng)\.[\w.]*(Test|\*);/;

export const java: Language = {
  // JUnit 3 goes by a method's name, and the later versions by its annotation.
  testsIn: (root, wholeText) => testsAmong(root, [], [], !IMPORTS_ANNOTATION.test(wholeText)),
  governs: (text) => IMPORTS_ANNOTATION.test(text),
  discovery(path) {
    if (/(^|\/)(Test\w*|\w+(Tests?|TestCase|IT))\.java$/.test(path)) return 'name';
    return /(^|\/)\w*[tT]ests?\//.test(path) ? 'folder' : undefined;
  },
};

function testsAmong(block: Node | undefined, suites: string[], inherited: Mark[], byName: boolean): Declared[] {
  return partsIn(block).flatMap((node): Declared[] => {
    if (node.type !== 'class_declaration' && node.type !== 'method_declaration') return [];
    const modifiers = node.firstChild?.type === 'modifiers' ? node.firstChild.children : [];
    const annotations = modifiers.filter(({ type }) => type.endsWith('annotation'));
    const marks = [...inherited, ...annotations.flatMap(marksOf)];
    const [name = '', body] = [field(node, 'name')?.text, field(node, 'body')];
    if (node.type === 'class_declaration') return testsAmong(body, [...suites, name], marks, byName);
    const isTest =
      annotations.some((annotation) => TEST_ANNOTATION.test(nameOf(annotation))) ||
      (byName && name.startsWith('test') && field(block?.parent, 'superclass'));
    const hidden = modifiers.some(({ type }) => type === 'private' || type === 'static');
    return isTest && !hidden ? [{ name, suites, node, body, marks }] : [];
  });
}

const nameOf = (annotation: Node): string => field(annotation, 'name')?.text.split('.').at(-1) ?? '';

function marksOf(node: Node): Mark[] {
  const name = nameOf(node);
  if (name === 'Disabled' || name === 'Ignore') return skipIf(true, node, `@${name}`);
  if (/^(Disabled|Enabled)[A-Z]/.test(name)) return skipIf(undefined, node, `@${name}`);
  if (name !== 'Test') return [];
  if (/\benabled\s*=\s*false/.test(node.text)) return skipIf(true, node, 'enabled = false');
  return /\bexpected(Exceptions)?\s*=/.test(node.text) ? [{ kind: 'inverted', node, label: 'expected' }] : [];
}
