import { defineMessages } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';
import type { Assertion } from '../claims/assertions.ts';
import { subjectsOf } from '../claims/claim.ts';
import type { ChangedFile } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { LISTED_PER_FILE, quoted, type Report, type Rule } from '../rule.ts';
import { assertionChanges, bindingsOf, isOpposite } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { changedRows } from '../suite/tables.ts';
import { assertionsOf, inQuestion, linesOfTestCode, subjectOf, titleOf } from '../suite/test-case.ts';
import { lineOf } from '../syntax/nodes.ts';
import { isLiteral, isValue, keyOf, type Term } from '../syntax/terms.ts';

const messages = defineMessages('review.expected_changed', {
  value:
    'The test "{test}" now expects {to}, not {from}{count|| (# such tests in this file)}. Check that the new value is right, and not only what the code gives.',
  row: 'A test case changed from {from} to {to}. Check that the new value is right, and not only what the code gives.',
  snapshot: 'A snapshot was rewritten. Check that the new output is right, and not only what the code gives.',
});

const SNAPSHOT =
  /\.(snap|snapshot|golden|ambr|approved\.\w+)$|(^|\/)(_*(file_)?snapshots_*|golden)\/|(^|[/._])expected[^/]*$/i;

export const expectedChanged: Rule = {
  code: 'expected_changed',
  *check(diff) {
    // Where the product changed too, a new value is what one expects. Proof tells whether a red test was bent.
    const severity = diff.files.some(
      ({ after, before }) => after.role === 'code' && (after.grammar ? productChanged(after, before) : true),
    )
      ? 'low'
      : 'medium';
    const changes = suiteOf(diff).edited.flatMap((pair) =>
      changedValues(pair)
        .slice(0, 1)
        .map((change) => ({ ...change, test: pair.after })),
    );
    for (const file of new Set(changes.map(({ test }) => test.file))) {
      const inFile = changes.filter(({ test }) => test.file === file);
      for (const { test, line, ...change } of inFile.slice(0, LISTED_PER_FILE)) {
        const [from, to] = [shown(change.from), shown(change.to)];
        const message = messages.value({ test: titleOf(test), from, to, count: inFile.length });
        const orderable: Report['orderable'] = { kinds: ['change'], about: [inQuestion(test)] };
        yield { file: file.path, line, severity, message, subject: subjectOf(test, to), orderable };
      }
    }
    for (const file of diff.files)
      for (const report of rewrittenData(file)) {
        yield { ...report, severity, orderable: { kinds: ['change'], about: [{ name: '', file: file.path }] } };
      }
  },
};

/** In Rust, a file of the product holds tests too. */
const productChanged = (...sides: Source[]): boolean =>
  sides.some((side) => side.changed.some((line) => side.grammar !== 'rust' || !linesOfTestCode(side).has(line)));

const shown = (term: Term): string =>
  quoted(term.map((token) => (token.startsWith('"') ? `${token}"` : token)).join(''));

/** Only the literals differ, so this is no rename. */
const differsInValues = (from: Term, to: Term): boolean =>
  keyOf(from.filter(isLiteral)) !== keyOf(to.filter(isLiteral)) ||
  (isValue(from) && isValue(to) && keyOf(from) !== keyOf(to));

function changedValues(pair: Pair): { from: Term; to: Term; line: number }[] {
  const own = (assertion: Assertion, other: Assertion): Term =>
    assertion.operands.filter((operand) => !other.operands.some((shared) => keyOf(shared) === keyOf(operand))).flat();
  const { retargeted } = assertionChanges(pair);
  const flipped = retargeted
    .filter(({ from, to }) => isOpposite(from, to))
    .map(({ from, to }) => ({ from: [from.relation], to: [to.relation], line: lineOf(to.node) }));
  // A changed call with the same expected value is a new input.
  const inPlace = retargeted
    .map(({ from, to }) => ({ from: own(from, to), to: own(to, from), line: lineOf(to.node) }))
    .filter(({ from, to }) => differsInValues(from, to));
  const compared = new Set(assertionsOf(pair.after).flatMap(subjectsOf).map(keyOf));
  const named = [...bindingsOf(pair.after)].flatMap(([name, now]) => {
    const old = bindingsOf(pair.before).get(name);
    const isExpected = /^(want|exp)/i.test(name) || (compared.has(name) && isValue(old?.value ?? []));
    return old && now && isExpected && differsInValues(old.value, now.value)
      ? { from: old.value, to: now.value, line: now.line }
      : [];
  });
  return [...inPlace, ...flipped, ...named];
}

function* rewrittenData(file: ChangedFile): Iterable<Omit<Report, 'severity'>> {
  const { path, before, after, status } = file;
  const isData = (source: Source): boolean =>
    source.role === 'fixture' || source.role === 'test' || /\.(snap|golden)$/.test(path);
  if (
    status === 'modified' &&
    SNAPSHOT.test(path) &&
    isData(after) &&
    before.changed.length > 0 &&
    after.changed.length > 0
  ) {
    yield {
      file: path,
      line: after.changed[0] ?? 1,
      message: messages.snapshot(),
      subject: sha256(after.text).slice(0, 12),
    };
  }
  const [row] = changedRows(file).edited;
  if (!row) return;
  const [from, to] = [quoted(row.from.text), quoted(row.to.text)];
  yield {
    file: path,
    line: after.changed.find((line) => line >= lineOf(row.to)) ?? lineOf(row.to),
    message: messages.row({ from, to }),
    subject: to,
  };
}
