import type { Node } from '@keelson/syntax';
import { truthOf } from '../claims/condition.ts';
import { chainOf, field, partsIn, pathOf, statementsOf } from '../syntax/nodes.ts';
import { splitAt, termOf } from '../syntax/terms.ts';
import { type Declared, type Language, type Mark, skipIf } from './language.ts';

export const python: Language = {
  testsIn: (root, wholeText) => testsAmong(root, [], [], wholeText),
  governs: (text, outerLines) =>
    /pytestmark|__test__|skip|xfail|expectedFailure|nottest/i.test(text) &&
    !/^\s*(class |(async )?def (?!set[uU]p))/.test(outerLines()[0] ?? ''),
  discovery: (path) => (/(^|\/)(test[^/]*|[^/]+_tests?)\.py$/.test(path) ? 'name' : undefined),
};

function testsAmong(block: Node | undefined, suites: string[], inherited: Mark[], text: string): Declared[] {
  const statements = partsIn(block);
  const shared = [...inherited, ...statements.flatMap(blockMarks)];
  // A second definition of a name replaces the first.
  const byName = new Map<string, Declared[]>();
  for (const node of statements) {
    if (/^(if|try|with)_statement$/.test(node.type)) {
      const marks = [
        ...shared,
        ...(truthOf(termOf(field(node, 'condition'))) === false ? skipIf(true, node, 'if False') : []),
      ];
      byName.set(`${node.id}`, testsAmong(field(node, 'consequence', 'body'), suites, marks, text));
    }
    const definition = field(node, 'definition') ?? node;
    const name = /_definition$/.test(definition.type) ? field(definition, 'name')?.text : undefined;
    if (!name) continue;
    const decorators = definition === node ? [] : partsIn(node).filter(({ type }) => type === 'decorator');
    const marks = [
      ...shared,
      ...decorators.flatMap((decorator) => marksOf(aliased(partsIn(decorator)[0], statements))),
    ];
    const body = field(definition, 'body');
    if (definition.type === 'class_definition') {
      const isInherited = /Mixin|Base/.test(name) || new RegExp(`^\\s*class .*\\(.*\\b${name}\\b`, 'm').test(text);
      const collected =
        name.startsWith('Test') ||
        isInherited ||
        partsIn(field(definition, 'superclasses')).some((base) => base.text !== 'object');
      if (collected) byName.set(name, testsAmong(body, [...suites, name], marks, text));
    } else if (name.startsWith('test') && !decorators.some((decorator) => /^@(\w+\.)*fixture\b/.test(decorator.text))) {
      byName.set(name, [{ name, suites, node, body, marks }]);
    }
  }
  return [...byName.values()].flat();
}

/** `@later`, where `later = pytest.mark.skip` stands beside it. */
function aliased(decorator: Node | undefined, statements: Node[]): Node | undefined {
  if (decorator?.type !== 'identifier') return decorator;
  const name = decorator.text;
  const binding = statements.find(
    (statement) => statement.type === 'expression_statement' && statement.text.startsWith(`${name} = `),
  );
  return field(partsIn(binding)[0], 'right') ?? decorator;
}

/** `pytestmark = ...`, `__test__ = False` and a skip at the top of a module or in its set-up. */
function blockMarks(statement: Node): Mark[] {
  if (/^set[uU]p/.test(field(statement, 'name')?.text ?? ''))
    return statementsOf(field(statement, 'body')).flatMap(blockMarks);
  if (statement.type === 'raise_statement')
    return /SkipTest/.test(statement.text) ? skipIf(true, statement, 'SkipTest') : [];
  const node = statement.type === 'expression_statement' ? partsIn(statement)[0] : undefined;
  const [target, value] = [field(node, 'left')?.text, field(node, 'right')];
  if (node && target === '__test__') return value?.text === 'False' ? skipIf(true, node, '__test__') : [];
  if (target === 'pytestmark')
    return (/list|tuple/.test(value?.type ?? '') ? partsIn(value) : [value]).flatMap(marksOf);
  return node?.type === 'call' ? marksOf(node) : [];
}

function marksOf(node: Node | undefined): Mark[] {
  if (!node || !/skip|xfail|expectedFailure|nottest/i.test(node.text)) return [];
  const chain = chainOf(node);
  const label = pathOf(chain);
  const { name = '', args = [] } = chain.at(-1) ?? {};
  const condition = args.map(termOf).find((term) => term[1] !== '=' || term[0] === 'condition');
  // pytest evaluates a condition that is given as a string.
  const truth = condition?.[0]?.startsWith('"') ? undefined : truthOf(splitAt(condition ?? ['True'], '=').at(-1) ?? []);
  if (/^(skip|skipTest|nottest)$/.test(name)) return skipIf(true, node, label);
  if (name === 'skipUnless') return skipIf(truth === undefined ? undefined : !truth, node, label);
  if (/^skipif$/i.test(name)) return skipIf(truth, node, label);
  if (name === 'xfail' || name === 'expectedFailure')
    return truth ? [{ kind: 'inverted', node, label }] : skipIf(truth, node, label);
  if (name !== 'parametrize')
    return /skip/i.test(name) && (node.parent?.type === 'decorator' || name === 'importorskip')
      ? skipIf(undefined, node, label)
      : [];
  const rows = node
    .descendantsOfType('keyword_argument')
    .filter((argument) => field(argument, 'name')?.text === 'marks');
  return rows
    .flatMap((argument) => marksOf(field(argument, 'value')))
    .map((mark) => ({ ...mark, kind: 'conditional' }));
}
