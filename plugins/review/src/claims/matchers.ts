// The matchers of the common assertion libraries, by what they mean.
import { callIn, keyOf, numberOf, splitAt, type Term } from '../syntax/terms.ts';
import {
  below,
  type Claim,
  close,
  differs,
  equal,
  opaque,
  partial,
  present,
  STRENGTH,
  size,
  toleranceIn,
} from './claim.ts';
import { claimsOf } from './condition.ts';

interface Use {
  name: string;
  a: Term;
  b: Term;
  rest: Term[];
  negated: boolean;
}

const GENERIC_ERROR = /^((Base|Runtime)?Exception|Error|Throwable)( \. class)?$/;
const isFunction = (term: Term): boolean =>
  ['bind', 'public', '=>', '->', 'function', 'lambda', 'func', '::'].some((token) => term.includes(token));

const digits = (places: number): number => 10 ** -places / 2;

function equality({ a, b, rest, negated }: Use): Claim {
  const delta = numberOf(rest[0]);
  if (negated) return differs(a, b);
  return delta ? close(a, b, delta) : equal(a, b);
}

function raises({ name, a, b, rest, negated }: Use): Claim {
  const isType = (term: Term): boolean =>
    /^(new |\[ )?(\w+ \. )*[A-Z]\w*( |$)/.test(keyOf(term)) && !GENERIC_ERROR.test(keyOf(term));
  const isPattern = ([first = '']: Term): boolean => first.startsWith('"') || first === '{';
  const given = [a, b, ...rest].filter((term) => !isFunction(term));
  // What else stands there is, in Python, a function with its arguments, and in JUnit the assertion's own message.
  const counted = given.filter((term) =>
    name === 'raises'
      ? (term === a && isType(term)) || term[0] === 'match'
      : isType(term) || (isPattern(term) && ![a, b].flat().includes('class')),
  );
  if (negated) return { relation: `not ${name}`, operands: [a] };
  const strength = STRENGTH.truthy + STRENGTH.sizeBound * Math.min(counted.length, 2);
  return { relation: 'throws', operands: [['throws'], ...counted], strength };
}

const bound =
  (subjectIsLess: boolean) =>
  ({ name, a, b, negated }: Use): Claim => {
    const orEqual = /equal|least|most|e$/.test(name) !== negated;
    return subjectIsLess !== negated ? below(a, b, orEqual) : below(b, a, orEqual);
  };

/** Against a name in lower case, without `assert`, `to`, `be`, `is`, `have`, `not` and the like. */
const MATCHERS: [RegExp, (use: Use) => Claim | Claim[]][] = [
  [/^(|ok|that|true|truthy)$/, ({ a, negated }) => claimsOf(a, negated)],
  [/^(false|falsy)$/, ({ a, negated }) => claimsOf(a, !negated)],
  [/^(null|nil|none|undefined|noerror|iferror)$/, ({ a, negated }) => (negated ? present(a) : equal(a, ['null']))],
  [/^(defined|exists?|present|nonnull|anything)$/, ({ a, negated }) => (negated ? equal(a, ['null']) : present(a))],
  [
    /^(error|instanceof|instance|type|typeof|a|an)$/,
    ({ name, a, b }) => present(a, name === 'error' ? 'present' : `is ${keyOf(b)}`),
  ],
  [/^(empty|zero)$/, ({ a, negated }) => (negated ? claimsOf(a) : size(a, ['0']))],
  [/^(len|length|lengthof|size|calledtimes|callcount)$/, ({ a, b }) => size(a, b)],
  [/^ne$/, ({ a, b }) => differs(a, b)],
  [
    /^almostequals?$/,
    ({ a, b, rest }) => {
      const given = toleranceIn(rest.filter((term) => term[0] !== 'msg'));
      return close(a, b, rest.some(([name]) => name === 'delta') ? given : digits(given ?? 7));
    },
  ],
  [/^jestcloseto$/, ({ a, b, rest }) => close(a, b, digits(numberOf(rest[0]) ?? 2))],
  [
    /closeto|^indelta|^inepsilon|^approx|allclose|^(relative|absdiff)eq$/,
    ({ a, b, rest }) => close(a, b, toleranceIn(rest) ?? 1e-7),
  ],
  [/^(greater|gte?$|above|atleast|least)/, bound(false)],
  [/^(less|lte?$|below|atmost|most)/, bound(true)],
  [
    /equal(s|to|values|error)?$|^(eq|eql|eqls|same(as|instanceas)?|strictsame|exactly|jsoneq|erroris|matchinlinesnapshot|containsexactly\w*|called(once)?with)$/,
    equality,
  ],
  [/^(throws?(error(matching\w+)?|exactly|async)?|raises(regexp?|message)?|rejects|panics(with\w+)?)$/, raises],
  [/^in$/, ({ a, b, negated }) => partial([b, a], negated)],
  [
    /^(contain|include|match(es|object)?$|regexp?|startswith|endswith|property|like|subset|errorcontains)/,
    ({ name, a, b, rest, negated }) => partial([a, b, ...(/property|entry/.test(name) ? rest : [])], negated),
  ],
  [/^called$/, ({ a, negated }) => (negated ? size(a, ['0']) : claimsOf(a))],
  [/^calledonce$/, ({ a }) => size(a, ['1'])],
];

/** Alone, these words compare: `toBe`, `t.is`, `assertIs`. */
const SAME = /^(assert)?(tobe|is|isnot|not|be)$/;
const PREFIXES =
  /^(debug)?(assert|expect|require|should|must)?(to)?(does|is(?!i?n$)|is(?=n))?(?<not>not|non(?!e|null))?(havebeen|have|has|be(?!low)|is)?/;

/** `operands` starts with the value under test, where the library tells it from the expected one. */
export function matcherClaims(matcher: string, operands: Term[], denied = false): Claim[] {
  const plain = matcher.toLowerCase().replaceAll('_', '');
  const [a = [], b = [], ...rest] = operands;
  if (SAME.test(plain)) {
    const inner = callIn(b);
    if (inner && /^(not|null|notNull|equalTo|instanceOf|closeTo)/.test(inner.name))
      return matcherClaims(inner.name, [a, ...inner.args], denied !== plain.endsWith('not'));
    return [equality({ name: plain, a, b, rest: [], negated: denied !== plain.endsWith('not') })];
  }
  const prefix = PREFIXES.exec(plain);
  const name = plain === 'tobecloseto' ? 'jestcloseto' : plain.slice(prefix?.[0].length).replace(/value$/, '');
  const meaning = MATCHERS.find(([pattern]) => pattern.test(name))?.[1];
  const negated = denied !== (prefix?.groups?.not !== undefined);
  if (!meaning || (a.length === 0 && meaning !== raises)) return [opaque(`${denied ? 'not ' : ''}${plain}`, operands)];
  return [meaning({ name, a, b, rest, negated })].flat();
}

export const argumentsIn = (tokenTree: Term): Term[] => splitAt(tokenTree.slice(1, -1), ',');
