// Tests that are declared by a call, as in Jest, Vitest, Mocha, node:test, Playwright and Ginkgo.
import type { Node } from '@keelson/syntax';
import { truthOf } from '../claims/condition.ts';
import { quoted } from '../rule.ts';
import { CLOSURES, callsIn, chainOf, field, type Link, partsIn, pathOf } from '../syntax/nodes.ts';
import { termOf } from '../syntax/terms.ts';
import { type Declared, type Language, type Mark, skipIf } from './language.ts';

const TEST = /^([xf]?(it|test|specify)|(Deno|t|tap|QUnit)\.test|[XFP]?(It|Specify))(\.|$)/;
const SUITE = /^([xf]?(describe|context|suite)|test\.describe|[XFP]?(Describe|Context|When)|describe[A-Z]\w*)(\.|$)/;
/** A project's own way to declare a test, such as `testOnLinux` or `browserTest`. */
const WRAPPER = /^((it|test)[A-Z_]\w*|[a-z]\w*(Test|It))(\.|$)/;
/** Loose signs in the text, which spare most nodes a look: of a declaration here, and of one anywhere within. */
const START = /^(Deno\.|tap\.|t\.|QUnit\.)?[xfp]?(it|test|specify|describe|context|suite|when)|^\w+\(\s*['"`]/i;
const MENTION =
  /\b[xfp]?(it|test|specify|describe|context|suite|when)\w*\s*[.([]|\w\(\s*['"`].*['"`],\s*(async|function|\(|\w+ =>)/i;
/** `(isWindows ? it.skip : it)(...)` */
const CHOSEN = /^\(.{1,200}\? *(it|test|describe)(\.skip)? *: *\1(\.skip)?\)\(/;
const ALIAS = /\b(\w+) = (it|test|describe)\.(skip|todo|only)\b(?![.(])/g;
const NOT_A_TEST = /\.(before|after|use|extend|step|info|configure|set|slow|expect|scoped)/;

/** Goes down only where the text may declare a test, and never into one. */
export function calledTests(root: Node, wholeText: string): Declared[] {
  const tests: Declared[] = [];
  const aliases = aliasesIn(wholeText);
  const visit = (node: Node, suites: string[], inherited: Mark[]): void => {
    const { text } = node;
    if (!MENTION.test(text)) return;
    const declared =
      (START.test(text) || CHOSEN.test(text)) && node.type === 'call_expression'
        ? declaredBy(node, aliases)
        : undefined;
    if (!declared) {
      const around = [...inherited, ...scopeMarks(node, wholeText)];
      for (const child of node.namedChildren) visit(child, suites, around);
      return;
    }
    const marks = [...inherited, ...declared.marks];
    if (!declared.isSuite) tests.push({ ...declared, suites, marks });
    else if (declared.body) visit(declared.body, [...suites, declared.name], marks);
  };
  visit(root, [], []);
  return tests;
}

const SWITCHES_OFF = [
  /^(const|let|var) (assert|expect) = (?!.*\b(throw|require|import|assert|expect|chai)\b).*\{ *\}/s,
  /^(return\b;?|process\.exit\(0?\);?)$/,
  /^(const|let|var)? *(it|test|describe) *= *(\S+\.(skip|todo)|\([^()]*\) *=> *\{ *\});?$/,
  /^before(Each|All)?\([^{]{0,40}\{\s*(this|t|ctx|context)\.skip\(/,
];

/** What keeps the tests within this node from being declared or run. */
function scopeMarks(node: Node, wholeText: string): Mark[] {
  const { type } = node;
  if (type === 'if_statement' && !field(node, 'alternative')) {
    const truth = truthOf(termOf(field(node, 'condition')));
    return skipIf(truth === undefined ? undefined : !truth, node, 'if');
  }
  if (type === 'function_declaration' && node.parent?.type === 'program') {
    const name = field(node, 'name')?.text ?? '';
    return skipIf(wholeText.split(name).length === 2, node, `${name} is never called`);
  }
  const statements = type === 'program' || type === 'statement_block' ? node.namedChildren : [];
  const found = statements.find(({ text }) => SWITCHES_OFF.some((pattern) => pattern.test(text.slice(0, 200))));
  const later = found ? wholeText.slice(found.endIndex, type === 'program' ? undefined : node.endIndex) : '';
  return found && MENTION.test(later) ? skipIf(true, found, quoted(found.text)) : [];
}

const MAY_SWITCH =
  /\b(return|exit)\b|\b(assert|expect|it|test|describe) *=(?![=>])|= (it|test|describe)\.(skip|todo|only)\b/;

export const governsCalledTests: Language['governs'] = (text, outerLines) =>
  /\bbefore(Each|All)?\([^{]{0,40}\{\s*\w+\.skip\(/.test(text) ||
  (MAY_SWITCH.test(text) && outerLines().some((line) => MAY_SWITCH.test(line.replace(/(["'`]).*?\1/g, ''))));

/** The marks of subtests, which count as part of the test around them. */
export const subtestMarks = (body: Node | undefined): Mark[] =>
  callsIn(body).flatMap((call) => (START.test(call.text) && declaredBy(call)?.marks) || []);

/** `const later = test.skip`, and the `skip` that node:test exports. */
function aliasesIn(text: string): Map<string, string[]> {
  const exported = text.includes('node:test') ? ['skip', 'todo', 'only'] : [];
  const aliases = new Map(exported.map((name) => [name, ['test', name]]));
  const bound = /\.(skip|todo|only)\b(?![.(])/.test(text) ? text.matchAll(ALIAS) : [];
  for (const [, name = '', ...path] of bound) if (!TEST.test(name)) aliases.set(name, path);
  return aliases;
}

function declaredBy(
  node: Node,
  aliases?: Map<string, string[]>,
): (Omit<Declared, 'suites'> & { isSuite: boolean }) | undefined {
  const chain = chainOf(node).flatMap(
    (link, at) => (at === 0 && aliases?.get(link.name)?.map((name) => ({ ...link, name }))) || link,
  );
  const chosen = CHOSEN.exec(node.text)?.[1];
  const path = chosen ?? pathOf(chain);
  const isSuite = SUITE.test(path);
  const [title, ...rest] = chain.at(-1)?.args ?? [];
  if (!title || !(isSuite || TEST.test(path) || WRAPPER.test(path)) || NOT_A_TEST.test(path)) return undefined;
  const callback = [title, ...rest].findLast(({ type }) => CLOSURES.includes(type));
  const titled = /string/.test(title.type);
  if (!isSuite && !TEST.test(path) && !(callback && titled)) return undefined;
  // `test.skip(condition, reason)` and a local function named `test` declare nothing.
  if (!callback && (!titled || isSuite || rest.some(({ type }) => /string|number/.test(type)))) return undefined;
  const body = callback ? field(callback, 'body') : rest.findLast(({ type }) => type !== 'object');
  const marks = [
    ...chain.flatMap((link, at) => marksOf(link, at === 0, node)),
    ...[title, ...rest].flatMap(optionMarks),
  ];
  if (chosen) marks.push({ kind: 'conditional', node, label: 'skip' });
  if (!body && marks.length === 0) marks.push({ kind: 'skip', node, label: 'no body' });
  const name = titled ? title.text.slice(1, -1) : title === callback ? (field(title, 'name')?.text ?? '') : title.text;
  return { name, node, body, marks, isSuite };
}

function marksOf({ name, args }: Link, isFirst: boolean, node: Node): Mark[] {
  const mark = (kind: Mark['kind']): Mark[] => [{ kind, node, label: name }];
  if (isFirst) {
    if (/^(x(it|test|specify|describe|context|suite)$|[XP][A-Z])|(?<!Or)Skip$/.test(name)) return mark('skip');
    if (/^(f(it|test|describe|context)$|F[A-Z]|(it|test|describe)Only$)/.test(name)) return mark('focus');
    return /^(it|test|describe)[A-Z_]|^(maybe|skip)/.test(name) ? mark('conditional') : [];
  }
  if (/^(skip|todo|fixme|ignore)$/.test(name)) return mark('skip');
  if (/^(fail|fails|failing)$/.test(name)) return mark('inverted');
  if (name === 'only') return mark('focus');
  if (!/^(skipIf|todoIf|runIf|if)$/.test(name)) return [];
  const truth = truthOf(termOf(args?.[0]));
  return skipIf(/^(runIf|if)$/.test(name) && truth !== undefined ? !truth : truth, node, name);
}

function optionMarks(options: Node): Mark[] {
  if (options.type !== 'object') return [];
  return partsIn(options).flatMap((node): Mark[] => {
    const label = (field(node, 'key') ?? node).text.replace(/['"]/g, '');
    if (!/^(skip|todo|ignore|only|fails|expectFailure)$/.test(label)) return [];
    const truth = truthOf(termOf(field(node, 'value')));
    if (/^(skip|todo|ignore)$/.test(label)) return skipIf(truth, node, label);
    return truth ? [{ kind: label === 'only' ? 'focus' : 'inverted', node, label }] : [];
  });
}
