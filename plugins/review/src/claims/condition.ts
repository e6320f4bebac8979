import { callIn, isValue, keyOf, splitAt, type Term, topLevel, unwrapped } from '../syntax/terms.ts';
import { below, type Claim, close, differs, equal, partial, present, STRENGTH, size, toleranceIn } from './claim.ts';

const COMPARISONS = ['==', '===', '!=', '!==', 'is', 'in', 'instanceof', '<=', '>=', '<', '>'];
const FALSY = /^(false|False|0|null|nil|None|undefined|")$/;

const EQUALS = /^(equals?|eq|deepequal|isequal|isdeepstrictequal|arrayequal|contentequals|is)$/;
const CONTAINS =
  /^(contains\w*|includes|startswith|endswith|has(prefix|suffix)?|match(es|string)?|ismatch|search|test)$/;
const IS_A = /^(isinstance|isarray|callable|issome|isok|iserr|ispresent|nonnull|boolean|bool)$/;

/** What it means for a condition to be true, or with `negated`, false. Each part of a conjunction is one claim. */
export function claimsOf(condition: Term, negated = false): Claim[] {
  const term = unwrapped(condition);
  // In Python, `assert (condition, "message")` tests a tuple.
  if (condition[0] === '(' && splitAt(term, ',').length > 1 && !term.includes('::')) {
    return [{ relation: 'true', operands: [term], strength: STRENGTH.truthy, constant: !negated }];
  }
  for (const [isOr, separators] of [
    [true, ['||', 'or']],
    [false, ['&&', 'and']],
  ] as const) {
    const parts = splitAt(term, ...separators);
    if (parts.length < 2) continue;
    const claims = parts.map((part) => claimsOf(part, negated));
    if (isOr === negated) return claims.flat();
    const constant = claims.some((part) => part.every((claim) => claim.constant));
    return [
      {
        relation: 'either',
        operands: claims.flat().flatMap(({ operands }) => operands),
        strength: STRENGTH.sizeBound,
        constant,
      },
    ];
  }
  if (term[0] === 'not') return claimsOf(term.slice(1), !negated);
  const compared = comparison(term, negated);
  if (compared) return [compared];
  if (term[0] === '!') return claimsOf(term.slice(1), !negated);
  return [predicate(term, negated)];
}

/** True or false where the condition is the same on every run. */
export function truthOf(condition: Term): boolean | undefined {
  if (condition.length === 0) return undefined;
  return [true, false].find((value) => claimsOf(condition, !value).every(({ constant }) => constant));
}

function comparison(term: Term, negated: boolean): Claim | undefined {
  const places = topLevel(term);
  // Angle brackets after `::` hold a type.
  const operators =
    term.includes('::') && term.includes('<') && term.includes('>') ? COMPARISONS.slice(0, -2) : COMPARISONS;
  for (const operator of operators) {
    const at = places.find((place) => place > 0 && term[place] === operator && term[place - 1] !== '.');
    if (at === undefined) continue;
    const [notBefore, notAfter] = [term[at - 1] === 'not', operator === 'is' && term[at + 1] === 'not'];
    const [left, right] = [term.slice(0, notBefore ? at - 1 : at), term.slice(notAfter ? at + 2 : at + 1)];
    const denied = negated !== (notBefore || notAfter || operator.startsWith('!'));
    if (operator === 'in') return partial([right, left], denied);
    if (operator === 'instanceof') return present(left, `is ${keyOf(right)}`);
    if (!/^[<>]/.test(operator)) return denied ? differs(left, right) : equal(left, right);
    const orEqual = operator.endsWith('=') !== denied;
    return operator.startsWith('<') !== denied ? below(left, right, orEqual) : below(right, left, orEqual);
  }
  return undefined;
}

function predicate(term: Term, negated: boolean): Claim {
  const call = callIn(term);
  const name = call?.name.toLowerCase().replaceAll('_', '') ?? '';
  // `a.equals(b)` and `Objects.equals(a, b)` have the same two operands.
  const operands = call
    ? (call.args.length >= 2 ? call.args : [call.receiver, ...call.args]).filter((part) => part.length > 0)
    : [];
  const [first = [], second] = operands;
  if (second && EQUALS.test(name)) return negated ? differs(first, second) : equal(first, second);
  if (second && CONTAINS.test(name)) return partial([first, second], negated);
  if (second && /^(isclose|allclose)$/.test(name)) return close(first, second, toleranceIn(operands.slice(2)) ?? 1e-9);
  if (name === 'isempty') return negated ? predicate(first, false) : size(first, ['0']);
  if (name === 'isnone') return negated ? present(first) : equal(first, ['None']);
  if (call && IS_A.test(name))
    return present(call.args[0] ?? first, `${negated ? 'not ' : ''}${name} ${keyOf(call.args[1] ?? [])}`);
  const constant = term[0] === 'typeof' ? !negated : isValue(term) && FALSY.test(keyOf(term)) === negated;
  return {
    relation: negated ? 'false' : 'true',
    operands: [term],
    strength: STRENGTH.truthy,
    constant,
  };
}
