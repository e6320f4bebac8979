// What an assertion says, in terms that no language or library owns.
import { once } from '../once.ts';
import { callIn, isValue, keyOf, numberOf, splitAt, type Term, unwrapped } from '../syntax/terms.ts';

/** How few wrong results get past. */
export const STRENGTH = { exact: 50, close: 45, size: 40, partial: 30, sizeBound: 20, truthy: 10, present: 5 };

export interface Claim {
  relation: string;
  operands: Term[];
  /** Undefined for a project's own helper, which may check anything. */
  strength?: number;
  /** Greater lets more through. It compares only within one relation. */
  tolerance?: number;
  /** It holds whatever the code does. */
  constant?: boolean;
}

const SYMMETRIC = ['equal', 'differs', 'close'];

/** Equal for two ways to write the same check. */
export function claimKey({ relation, operands, tolerance }: Claim): string {
  const keys = operands.map(keyOf);
  return [relation, tolerance, ...(SYMMETRIC.includes(relation) ? keys.sort() : keys)].join('\n');
}

/** The operands that depend on the code under test. */
export const subjectsOf = once(({ operands }: Claim): Term[] => operands.filter((operand) => !isValue(operand)));

export const opaque = (name: string, operands: Term[]): Claim => ({ relation: `helper ${name}`, operands });

const SIZES = /^(len|length|size|count)$/;

/** The collection, where the term is its size. */
function sized(term: Term): Term | undefined {
  const call = callIn(term);
  if (!call) return term.at(-2) === '.' && /^(length|size)$/.test(term.at(-1) ?? '') ? term.slice(0, -2) : undefined;
  if (!SIZES.test(call.name)) return undefined;
  return call.receiver.length === 0 ? call.args[0] : call.args.length === 0 ? call.receiver : undefined;
}

const NOTHING = /^(null|nil|None|undefined)$/;
const ANYTHING = /^(expect \. (any|anything)\b|(\w+ \. )*ANY$|mock \. Anything$)/;
const PART_OF = /^expect \. \w+(Containing|Matching)\b/;
const TYPE_OF = /^(typeof |type (?!\.))/;

export function equal(a: Term, b: Term): Claim {
  const operands = [a, b].map(unwrapped);
  const keys = operands.map(keyOf);
  const constant = operands[0]?.join(' ') === operands[1]?.join(' ');
  const approximate = operands.map(callIn).findIndex((call) => call?.name === 'approx');
  const [value = [], ...limits] = callIn(operands[approximate] ?? [])?.args ?? [];
  if (approximate >= 0) return close(operands[1 - approximate] ?? [], value, toleranceIn(limits) ?? 1e-6);
  if (keys.some((key) => ANYTHING.test(key) || TYPE_OF.test(key)))
    return { relation: 'type', operands, strength: STRENGTH.present, constant };
  if (keys.some((key) => PART_OF.test(key))) return partial(operands);
  // Go's `(err != nil) != wantErr` says no more than that a condition holds.
  if (operands.some((operand) => splitAt(operand, '==', '!=').length > 1))
    return { relation: 'equal', operands, strength: STRENGTH.present, constant };
  const collections = operands.map(sized);
  if (!collections.some(Boolean) || constant)
    return { relation: 'equal', operands, strength: STRENGTH.exact, constant };
  const measured = collections[0] ? 0 : 1;
  return size(collections[measured] ?? [], operands[1 - measured] ?? []);
}

export const size = (collection: Term, count: Term): Claim => ({
  relation: 'size',
  operands: [collection, count],
  strength: numberOf(count) === 0 ? STRENGTH.exact : STRENGTH.size,
});

export function differs(a: Term, b: Term): Claim {
  const operands = [a, b].map(unwrapped);
  const constant = operands.every(isValue) && keyOf(a) !== keyOf(b);
  const others = operands.filter((operand) => !NOTHING.test(keyOf(operand)));
  if (others.length < 2) return present(others[0] ?? a);
  return {
    relation: 'differs',
    operands: operands.map((operand) => sized(operand) ?? operand),
    strength: STRENGTH.truthy,
    constant,
  };
}

export const present = (subject: Term, relation = 'present'): Claim => ({
  relation,
  operands: [subject],
  strength: STRENGTH.present,
  constant: isValue(subject) && !NOTHING.test(keyOf(subject)),
});

export function partial(operands: Term[], negated = false): Claim {
  const everything = !negated && /^"(\/?\^?(\.\*|\(\?:\))?\$?\/?)$/.test(keyOf(operands[1] ?? []));
  return { relation: negated ? 'lacks' : 'has', operands, strength: STRENGTH.partial, constant: everything };
}

export const close = (a: Term, b: Term, tolerance: number | undefined): Claim => ({
  relation: 'close',
  operands: [a, b],
  strength: STRENGTH.close,
  tolerance,
});

/** The greatest number among a call's further arguments, named or not. */
export function toleranceIn(args: Term[]): number | undefined {
  const numbers = args.flatMap((arg) => {
    const value = splitAt(arg, '=').at(-1) ?? [];
    return numberOf(callIn(value)?.args[0] ?? value) ?? [];
  });
  return numbers.length > 0 ? Math.max(...numbers) : undefined;
}

export function below(less: Term, more: Term, orEqual: boolean): Claim {
  const [low, high] = [numberOf(less), numberOf(more)];
  const distance = callIn(unwrapped(less));
  if (distance && /^f?abs$/i.test(distance.name)) {
    const [a = less, b = []] = splitAt(unwrapped(distance.args[0] ?? distance.receiver), '-');
    return close(a, b, high);
  }
  const filled = low === (orEqual ? 1 : 0) && sized(more);
  if (filled) return { relation: 'true', operands: [filled], strength: STRENGTH.truthy };
  const collection = sized(more) ?? sized(less);
  const neverNegative = sized(more) !== undefined && low !== undefined && (orEqual ? low <= 0 : low < 0);
  return {
    relation: low === undefined ? 'below' : 'above',
    operands: low === undefined ? [sized(less) ?? less, more] : [sized(more) ?? more, less],
    strength: collection ? STRENGTH.sizeBound : STRENGTH.partial,
    tolerance: low === undefined ? high : -low,
    constant: neverNegative || (low !== undefined && high !== undefined && (orEqual ? low <= high : low < high)),
  };
}
