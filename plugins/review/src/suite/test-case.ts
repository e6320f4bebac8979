import type { TestInQuestion } from '@keelson/contracts/intake';
import { groupBy } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { redact } from '@keelson/workspace';
import { assertionsIn } from '../claims/assertions.ts';
import type { ChangedFile } from '../diff/diff.ts';
import { unitsWithin } from '../diff/differing.ts';
import type { Unit } from '../diff/layout.ts';
import { type Clue, mayHoldTests, type Source } from '../diff/source.ts';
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
}

const declaredUnder = (root: Node | undefined, { path, text }: Source): Declared[] =>
  (root && languageOf(path)?.testsIn(root, text)) ?? [];

/** In the units that differ, whether or not a runner would load the file. */
const declaredIn = once((source: Source): Declared[] => {
  if (!mayHoldTests(source)) return [];
  // Where the excerpt failed, the tree has the other units too.
  const differing = new Set(source.differing);
  return declaredUnder(source.root, source).filter(({ node }) => differing.has(source.layout.unitAt(lineOf(node) - 1)));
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

const isLoaded = ({ path }: Source): boolean => languageOf(path)?.discovery(path) !== undefined;

const casesOf = (tests: Declared[], file: ChangedFile, source: Source): TestCase[] =>
  isLoaded(source) ? tests.map((test) => ({ ...test, file, source, text: test.body?.text ?? '' })) : [];

/** The tests that the change can have affected. */
export const testsOf = (file: ChangedFile, side: 'before' | 'after'): TestCase[] =>
  casesOf(declaredIn(file[side]), file, file[side]);

const untouchedSoFar = once((_: ChangedFile) => new Map<Unit, TestCase[]>());

/** The tests that the change leaves as they were. Only those in a unit whose text has the clue are parsed. */
export function untouchedTests(file: ChangedFile, clue: Clue): TestCase[] {
  const { after } = file;
  if (!mayHoldTests(after) || !clue.test(after.text)) return [];
  const { layout } = after;
  const [differing, known] = [new Set(after.differing), untouchedSoFar(file)];
  const isWanted = (text: string): boolean =>
    clue.test(text) && (after.role === 'test' || /test|quickcheck/.test(text));
  const units = unitsWithin(after, layout.file, (unit) => isWanted(layout.textOf(unit))).filter(
    (unit) => !differing.has(unit) && layout.partsOf(unit).length === 0,
  );
  const unread = units.filter((unit) => !known.has(unit));
  const tests = unread.length > 0 ? casesOf(declaredUnder(after.excerpt(unread), after), file, after) : [];
  const byUnit = groupBy(tests, ({ node }) => layout.unitAt(lineOf(node) - 1));
  for (const unit of unread) known.set(unit, byUnit.get(unit) ?? []);
  return units.flatMap((unit) => known.get(unit) ?? []);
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
