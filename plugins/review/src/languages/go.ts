import type { Node } from '@keelson/syntax';
import { field } from '../syntax/nodes.ts';
import { calledTests } from './called-tests.ts';
import { type Language, type Mark, skipIf } from './language.ts';

const TEST_NAME = /^(Test|Fuzz)(?!Main$|\p{Ll})/u;
/** Tags that by custom nobody sets. */
const NEVER_BUILT = /^(ignore|never|skip|disabled?|exclude|none|false|broken)\b(?!.*\|\|)/;

export const go: Language = {
  testsIn(root, wholeText) {
    const functions = root.namedChildren.filter(
      ({ type }) => type === 'function_declaration' || type === 'method_declaration',
    );
    const marks = [...root.namedChildren.flatMap(buildMarks), ...functions.flatMap(mainMarks)];
    const declared = functions.flatMap((node) => {
      const name = field(node, 'name')?.text ?? '';
      const suites = field(node, 'receiver')?.text.match(/\w+(?=\)$)/) ?? [];
      const isExample = name.startsWith('Example') && /\/\/\s*(unordered )?output:/i.test(node.text);
      return TEST_NAME.test(name) || isExample
        ? { name, suites: [...suites], node, body: field(node, 'body'), marks }
        : [];
    });
    return wholeText.includes('ginkgo') ? [...declared, ...calledTests(root, wholeText)] : declared;
  },
  governs: (text) => /go:build|\+build|func TestMain\b/.test(text),
  // The go tool passes over names that start with `_` or `.`.
  discovery: (path) => (path.endsWith('_test.go') && !/(^|\/)(\.[^/]*$|_)/.test(path) ? 'name' : undefined),
};

function buildMarks(node: Node): Mark[] {
  const tags = node.type === 'comment' ? /^\/\/(?:go:build| \+build) (.+)/.exec(node.text)?.[1] : undefined;
  return tags ? skipIf(NEVER_BUILT.test(tags) || undefined, node, 'go:build') : [];
}

/** A TestMain that never runs the tests, or exits 0 whatever they did. */
function mainMarks(node: Node): Mark[] {
  if (field(node, 'name')?.text !== 'TestMain') return [];
  const body = field(node, 'body');
  const parameter = /\((\w+)/.exec(field(node, 'parameters')?.text ?? '')?.[1];
  const runs = body?.descendantsOfType('identifier').some(({ text }) => text === parameter);
  return !runs || /\.Run\(\)\s*os\.Exit\(0\)\s*}$/.test(body?.text ?? '') ? skipIf(true, node, 'TestMain') : [];
}
