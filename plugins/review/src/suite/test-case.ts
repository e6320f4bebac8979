import type { TestInQuestion } from '@keelson/contracts/intake';
import type { Node } from '@keelson/syntax';
import { redact } from '@keelson/workspace';
import { assertionsIn } from '../claims/assertions.ts';
import type { ChangedFile } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { languageOf } from '../languages/index.ts';
import type { Declared } from '../languages/language.ts';
import { once } from '../once.ts';
import { quoted } from '../rule.ts';
import { CALLS, chainOf, field, lineOf, pathOf } from '../syntax/nodes.ts';
import { keyOf, pairsOf, termOf } from '../syntax/terms.ts';

export interface TestCase extends Declared {
  file: ChangedFile;
  source: Source;
  /** Of its body. */
  text: string;
  isFolded: boolean;
}

/** Rust keeps tests beside the code. */
export const mayHoldTests = ({ role, grammar, text }: Source): boolean =>
  grammar !== undefined && (role === 'test' || (grammar === 'rust' && /test[\](]/.test(text)));

/** Whether or not a runner would load the file. */
const declaredIn = once((source: Source): Declared[] => {
  const root = mayHoldTests(source) ? source.root : undefined;
  return (root && languageOf(source.path)?.testsIn(root)) ?? [];
});

function linesOf(nodes: Node[]): Set<number> {
  const lines = new Set<number>();
  for (const node of nodes) {
    for (let line = lineOf(node), last = node.endPosition.row + 1; line <= last; line++) lines.add(line);
  }
  return lines;
}

export const linesOfTests = once((source: Source) => linesOf(declaredIn(source).map(({ node }) => node)));

/** In Rust that is more than the tests: their attributes, and the module that holds them and their helpers. */
export const linesOfTestCode = once((source: Source): Set<number> => {
  if (source.grammar !== 'rust' || !mayHoldTests(source)) return linesOfTests(source);
  const attributes =
    source.root
      ?.descendantsOfType('attribute_item')
      .filter(({ text }) => /^#\[(cfg\((all\()?)?[\w:]*test\b/.test(text)) ?? [];
  return linesOf([
    ...declaredIn(source).map(({ node }) => node),
    ...attributes.flatMap((node) => [node, node.nextNamedSibling ?? node]),
  ]);
});

export const isTestCode = (source: Source, node: Node): boolean =>
  linesOfTestCode(source).has(lineOf(node)) && linesOfTestCode(source).has(node.endPosition.row + 1);

const declaredInWhole = once((source: Source): Map<number, Declared> => {
  const root = source.wholeRoot;
  return new Map((root && languageOf(source.path)?.testsIn(root))?.map((test) => [test.node.startIndex, test]));
});

/** A test whose body was folded away has the whole file parsed when a rule asks for its nodes. */
export function testsOf(file: ChangedFile, side: 'before' | 'after'): TestCase[] {
  const source = file[side];
  if (!languageOf(source.path)?.discovery(source.path)) return [];
  return declaredIn(source).map((test) => {
    const folded = source.foldedAt(lineOfTest(test));
    const inFull = (): Declared =>
      folded === undefined ? test : (declaredInWhole(source).get(test.node.startIndex) ?? test);
    return {
      ...test,
      file,
      source,
      text: folded ?? test.body?.text ?? '',
      isFolded: folded !== undefined,
      get node() {
        return inFull().node;
      },
      get body() {
        return inFull().body;
      },
    };
  });
}

export const fullName = ({ suites, name }: Declared): string => [...suites, name].join(' > ');
export const inQuestion = (test: TestCase): TestInQuestion => ({
  name: fullName(test),
  file: test.file.path,
  text: redact(test.text),
});
export const titleOf = ({ name }: Declared): string => quoted(name);
export const subjectOf = (test: Declared, ...more: string[]): string =>
  [...test.suites, test.name, ...more].map(quoted).join(' > ');
export const lineOfTest = ({ node }: Declared): number =>
  lineOf(field(field(node, 'definition') ?? node, 'name') ?? node);

export const bodyTerm = once(({ body }: Declared) => termOf(body));
export const bodyKey = once((test: Declared) => keyOf(bodyTerm(test)));
export const bodyPairs = once((test: Declared) => pairsOf(bodyTerm(test)));
export const assertionsOf = once(({ body, source }: TestCase) => assertionsIn(body, source.grammar === 'rust'));

export const isSkipped = ({ marks }: Declared): boolean => marks.some(({ kind }) => kind === 'skip');

/** Calls that can stand in a test without checking or exercising anything. */
const INERT =
  /^(console\.\w+|print\w*|e?println|dbg|fmt\.Print\w*|(log|logger|logging)\.\w+|System\.(out|err)\.\w+|pytest\.(skip|xfail)|t\.(Logf?|Skip\w*|skip|Helper|Parallel|pass|end|plan|diagnostic)|done|Ok|drop|expect|Promise\.resolve)$/;

/** The names of the functions that the test calls. */
export const calledBy = once(({ body }: Declared): string[] =>
  (body?.descendantsOfType([...CALLS, 'new_expression', 'object_creation_expression']) ?? [])
    .map((call) =>
      CALLS.includes(call.type) ? pathOf(chainOf(call)) : `new ${field(call, 'constructor', 'type')?.text}`,
    )
    .filter((path) => !INERT.test(path))
    .map((path) => path.slice(path.lastIndexOf('.') + 1)),
);

export const isEmpty = (test: TestCase): boolean =>
  assertionsOf(test).length === 0 && calledBy(test).length === 0 && /block/.test(test.body?.type ?? 'block');
