// Finds the assertions under a node, in any of the languages.
import type { Node } from '@keelson/syntax';
import {
  CLOSURES,
  callsIn,
  chainOf,
  field,
  IFS,
  type Link,
  MEMBERS,
  partsIn,
  pathOf,
  statementsOf,
  THROWS,
} from '../syntax/nodes.ts';
import { callIn, type Term, termOf } from '../syntax/terms.ts';
import { type Claim, claimKey, close, equal, opaque, toleranceIn } from './claim.ts';
import { claimsOf } from './condition.ts';
import { argumentsIn, matcherClaims } from './matchers.ts';

export interface Assertion extends Claim {
  node: Node;
  key: string;
}

const CLUE = /assert|expect|should|verify|check|require|must|ensure|compare|raises|warns|fail|equal|\b[tc]\./i;
const FLUENT = /^(expect|expectTypeOf|assertThat\w*|assert_that|Expect|that|then)$/;
const LIBRARIES = /^(assert|require|Assert|Assertions|should|strict|is|qt)$/;
/** The test's own object in ava, tap and tape, and a testify suite. */
const CONTEXT_CALL =
  /^(t|s|suite|c)\.((Require|Assert|assert)\.\w+|(not|strict|deep)?(Not)?(is|not|ok|true|false|truthy|falsy|equals?|same|match|like|regex|throws\w*|rejects|nil|noerror|contains|len|snapshot))$/i;
const HELPER = /^_?(assert|expect(?=[A-Z_])|verify|check|ensure|compare|(must|should|require)(?=[A-Z_]))/;
const FAILS =
  /^((t|b|f|tb|tt|s\.T|suite\.T)\.(Error|Fatal|Fail)\w*|((self|pytest|assert|Assert|Assertions|expect|t)\.)?fail|panic|unreachable)$/;
const FILLER =
  /^(to|be|been|is|that|which|and|has|have|with|at|of|same|deep|resolves|rejects|as|describedAs|withFailMessage|soft|then|catch|finally)$/;

export function assertionsIn(
  scope: Node | undefined,
  isRust: boolean,
  wanted: (node: Node) => boolean = () => true,
): Assertion[] {
  if (!scope) return [];
  const found: [Node, Claim[]][] = [];
  const guarded = new Set<number>();
  for (const node of scope.descendantsOfType([...IFS, 'assert_statement']).filter(wanted)) {
    const failure = statementsOf(field(node, 'consequence')).find(isFailure);
    if (node.type === 'assert_statement') found.push([node, claimsOf(termOf(partsIn(node)[0]))]);
    if (!failure) continue;
    guarded.add(failure.startIndex);
    found.push([node, claimsOf(conditionOf(node), true)]);
  }
  if (isRust) found.push(...macroAssertions(scope.descendantsOfType('token_tree').filter(wanted)));
  for (const call of callsIn(scope).filter(wanted)) {
    if (guarded.has(call.startIndex) || call.type === 'macro_invocation' || !CLUE.test(call.text)) continue;
    const node = withProperties(call);
    found.push([node, callClaims(chainOf(node), isRust)]);
  }
  return found
    .sort(([a], [b]) => a.startIndex - b.startIndex)
    .flatMap(([node, claims]) => claims.map((claim) => ({ ...claim, node, key: claimKey(claim) })));
}

export function isFailure(statement: Node): boolean {
  if (THROWS.includes(statement.type)) return !/Skip/.test(statement.text);
  const call = statement.type === 'expression_statement' ? partsIn(statement)[0] : statement;
  return /error|fatal|fail|panic|unreachable/i.test(statement.text) && FAILS.test(pathOf(chainOf(call)));
}

/** Go's `if got := f(); got != 1` is about `f()`. */
function conditionOf(node: Node): Term {
  const start = field(node, 'initializer');
  const [name, value] = [field(start, 'left')?.text, field(start, 'right')];
  return termOf(field(node, 'condition')).flatMap((token) => (token === name ? termOf(value) : token));
}

/** Chai ends some assertions on a property: `expect(x).to.be.true`. */
function withProperties(call: Node): Node {
  let node = call;
  while (node.parent && MEMBERS.includes(node.parent.type)) node = node.parent;
  return node;
}

function callClaims(chain: Link[], isRust: boolean): Claim[] {
  const terms = (link: Link | undefined): Term[] => link?.args?.map(termOf) ?? [];
  const path = pathOf(chain);
  const last = chain.at(-1);
  if (!last || /^console\.|\.(New|assertions|hasAssertions)$/.test(path)) return [];
  if (FAILS.test(path)) return [opaque('fail', [])];

  const start = chain.findIndex(
    ({ name, args }, at) =>
      args &&
      (FLUENT.test(name) || /^expect\.(soft|poll)/.test(path)) &&
      (at === 0 || (at === 1 && !isRust && name !== 'then' && (!chain[0]?.args || /^assert/.test(path)))),
  );
  if (start >= 0 && !(isRust && chain[start]?.name === 'expect')) {
    const [subject = [], ...others] = terms(chain[start]);
    const hamcrest = callIn(others.at(-1) ?? []);
    if (start < chain.length - 1) return fluentClaims(subject, chain.slice(start + 1));
    if (hamcrest)
      return matcherClaims(hamcrest.name, [others.length > 1 ? (others[0] ?? []) : subject, ...hamcrest.args]);
    // Without a matcher, `expect(x)` checks nothing.
    if (start === 0 && others.length === 0) return [];
  }
  const should = chain.findIndex(({ name }) => name === 'should');
  if (should > 0) return fluentClaims(termOf(chain[should - 1]?.node), chain.slice(should + 1));
  // Supertest puts each check in the chain of the request.
  const checks = isRust
    ? []
    : chain.filter(({ name, args }, at) => at > 0 && args && /^(expect|andExpect)$/.test(name));
  if (checks.length > 0) {
    const values = checks
      .flatMap(({ args = [] }) => args)
      .filter(({ text, type }) => text !== 'done' && !CLOSURES.includes(type));
    return values.map((value) => equal(['response'], termOf(value)));
  }

  const operands = terms(last).filter((term, at) => at > 0 || !/^(t|b|tt|tb|\w+\.T\(\))$/.test(term.join('')));
  const receiver = chain.at(-2);
  if (/^assert_(not_)?(called|awaited|any|has)/.test(last.name))
    return matcherClaims(last.name, [termOf(receiver?.node), operands.flat()]);
  const ofLibrary =
    LIBRARIES.test(receiver?.name ?? '') || CONTEXT_CALL.test(path) || /^(pytest\.)?(raises|warns)$/.test(path);
  if (last.args && (ofLibrary || /^assert/i.test(last.name)))
    return matcherClaims(last.name.replace(/(?<=^[A-Z]\w+)f$/, ''), withoutMessage(last, operands));
  const isStatement =
    last.node.parent?.type === 'expression_statement' || last.node.parent?.parent?.type === 'expression_statement';
  const helper = chain.find(({ name, args }) => args && HELPER.test(name));
  return helper && isStatement ? [opaque(helper.name, chain.flatMap(terms))] : [];
}

/** JUnit 4 takes its message first. */
function withoutMessage({ name, node }: Link, operands: Term[]): Term[] {
  const needed = /True|False|Null/.test(name) ? 1 : 2;
  const isText = (term: Term | undefined): boolean => term?.[0]?.startsWith('"') ?? false;
  const leads =
    node.type === 'method_invocation' && operands.length > needed && isText(operands[0]) && !isText(operands.at(-1));
  return leads ? operands.slice(1) : operands;
}

function fluentClaims(start: Term, links: Link[]): Claim[] {
  let subject = start;
  const claims: Claim[] = [];
  let negated = false;
  for (const [at, { name, args }] of links.entries()) {
    const values = args?.map(termOf) ?? [];
    const gomega = /^(To|Should|NotTo|ToNot|ShouldNot)$/.test(name) && callIn(values[0] ?? []);
    if (gomega) claims.push(...matcherClaims(gomega.name, [subject, ...gomega.args], name.includes('Not')));
    else if (name === 'not' && !args) negated = !negated;
    else if (/^(has\w+That|extracting|asList|asString)$/.test(name))
      subject = [...subject, '.', name, ...values.flat()];
    else if (name === 'of') continue;
    else if (name === 'isWithin') claims.push(close(subject, termOf(links[at + 1]?.args?.[0]), toleranceIn(values)));
    else if (!FILLER.test(name) && (args || at === links.length - 1)) {
      claims.push(...matcherClaims(name, /^(to)?throw/i.test(name) ? values : [subject, ...values], negated));
    }
  }
  return claims;
}

/** The arguments of a Rust macro are bare tokens, in which further macros are not parsed. */
function macroAssertions(trees: Node[]): [Node, Claim[]][] {
  return trees.flatMap((tree): [Node, Claim[]][] => {
    const bang = tree.previousSibling;
    const name = bang?.type === '!' ? (bang.previousSibling?.text.split('::').at(-1) ?? '') : '';
    if (!/assert|^(eq|check|expect|verify)/.test(name)) return [];
    const node = tree.parent?.type === 'macro_invocation' ? tree.parent : tree;
    return [[node, matcherClaims(name.replace(/^(prop|const)_/, ''), argumentsIn(termOf(tree)))]];
  });
}
