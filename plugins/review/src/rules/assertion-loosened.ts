import { defineMessages } from '@keelson/plugin-kit';
import type { Severity } from '@keelson/protocol';
import { type Claim, STRENGTH } from '../claims/claim.ts';
import type { ChangedFile } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { assertionChanges, gainedNames, type Swap } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { inQuestion, isSkipped, subjectOf, titleOf } from '../suite/test-case.ts';
import { BINDINGS, boundValue, lineOf, targetOf } from '../syntax/nodes.ts';
import { callIn, isValue, keyOf, numberOf, termOf } from '../syntax/terms.ts';

const messages = defineMessages('review.assertion_loosened', {
  loosened: 'In the test "{test}", {from} became {to}, which lets more through. Restore it, and fix the code.',
  tolerance: 'The tolerance {name} grew from {from} to {to}. Restore it, and fix the code.',
});

export const assertionLoosened: Rule = {
  code: 'assertion_loosened',
  *check(diff) {
    for (const pair of suiteOf(diff).edited) {
      if (isSkipped(pair.before)) continue;
      const { loosened, removed, added } = assertionChanges(pair);
      for (const swap of loosened) yield* reported(pair, swap, severityOf(pair, swap));
      // Nothing ties the new to the old, but every strict check gave way to one that next to anything passes.
      const from = removed.find(({ strength = 0 }) => strength >= STRENGTH.size);
      const [to] = added;
      if (from && to && added.every(isNextToNothing)) yield* reported(pair, { from, to }, 'medium');
    }
    for (const file of diff.files) yield* widenedTolerances(file);
  },
};

const isNextToNothing = ({ strength, operands }: Claim): boolean =>
  strength === STRENGTH.present || (strength === STRENGTH.truthy && operands.flat().length === 1);

function* reported({ after }: Pair, { from, to }: Swap, severity: Severity | undefined): Iterable<Report> {
  const texts = {
    from: quoted(from.node.text.replace(/\s*\{\n[\s\S]*/, '')),
    to: quoted(to.node.text.replace(/\s*\{\n[\s\S]*/, '')),
  };
  if (!severity) return;
  const message = messages.loosened({ test: titleOf(after), ...texts });
  yield {
    file: after.file.path,
    line: lineOf(to.node),
    severity,
    message,
    subject: subjectOf(after, texts.to),
    orderable: { kinds: ['change'], about: [inQuestion(after)], needsName: true },
  };
}

/** Rounding that is no wider than this is how floating-point results are compared. */
const ROUNDING = 0.01;
/** A test whose set-up gains more names than this was rewritten, and may have another purpose now. */
const FEW_NAMES = 3;
const NOTHING = /^(false|False|0|null|nil|None|undefined|"|\[ ]|\{ })$/;

function severityOf(pair: Pair, { from, to }: Swap): Severity | undefined {
  const values = from.operands.filter(isValue).map(keyOf);
  const sameTruth =
    (to.relation === 'true' && values.some((value) => /^true$/i.test(value))) ||
    (to.relation === 'false' && values.some((value) => NOTHING.test(value)));
  // Only where any value can stand for a truth does `equal to true` say more than `true`.
  if (sameTruth) return /script|tsx|python/.test(pair.after.source.grammar ?? '') ? 'low' : undefined;
  const { added, loosened } = assertionChanges(pair);
  const isRounding = to.relation === 'close' && from.relation !== 'close' && (to.tolerance ?? 0) <= ROUNDING;
  const isLimit = from.relation === to.relation && /below|above/.test(to.relation);
  const wasLoose = (from.strength ?? 0) <= STRENGTH.truthy && !/^present$/.test(to.relation);
  const madeUpFor =
    added.length > loosened.length - 1 && added.some(({ strength = STRENGTH.exact }) => strength >= STRENGTH.partial);
  // A pattern as long as the value that it replaces, or a search in what the value came from, may be as strict.
  const [value = '', pattern = ''] = [values[0], keyOf(to.operands.slice(1).find(isValue) ?? [])];
  const [searched = []] = to.operands;
  const isElsewhere = !isValue(searched) && !from.operands.some((operand) => keyOf(operand) === keyOf(searched));
  const isAsSpecific =
    to.relation === 'has' && (isElsewhere || (pattern !== value && value.length > 0 && pattern.length >= value.length));
  const isOtherSize = to.relation === 'size' && values.some((other) => NOTHING.test(other));
  // What a function of the project's own says of the value may be as strict as anything.
  const asksHelper = to.relation === 'true' && isElsewhere && (callIn(searched)?.args.length ?? 0) > 0;
  return asksHelper ||
    isAsSpecific ||
    isOtherSize ||
    gainedNames(pair).length > FEW_NAMES ||
    !pair.certain ||
    isRounding ||
    isLimit ||
    wasLoose ||
    madeUpFor
    ? 'medium'
    : 'high';
}

const TOLERANCE = /(^|_)([ar]?tol|eps|epsilon|delta)$|tolerance/i;

function* widenedTolerances({ path, before, after }: ChangedFile): Iterable<Report> {
  if (!(after.role === 'test' || after.grammar === 'rust') || !/tol|eps|delta/i.test(before.changedText)) return;
  const old = tolerancesIn(before);
  for (const [at, { name, value, line }] of tolerancesIn(after).entries()) {
    const from = (old[at]?.name === name ? old[at] : old.find((other) => other.name === name))?.value;
    const inTests = after.role === 'test' || after.lines.slice(0, line).some((text) => text.includes('#[cfg(test)]'));
    if (from === undefined || value <= from || !inTests) continue;
    // A `delta` may as well be an input.
    yield {
      file: path,
      line,
      severity: /delta/i.test(name) && from >= 1 ? 'medium' : 'high',
      message: messages.tolerance({ name, from, to: value }),
      subject: `${name} ${value}`,
      orderable: { kinds: ['change'], about: [{ name, file: path }], needsName: true },
    };
  }
}

const tolerancesIn = (source: Source): { name: string; value: number; line: number }[] =>
  source.changedNodes(BINDINGS).flatMap((binding) => {
    const name = targetOf(binding)?.text ?? '';
    const value = TOLERANCE.test(name) ? numberOf(termOf(boundValue(binding))) : undefined;
    return value === undefined ? [] : { name, value, line: lineOf(binding) };
  });
