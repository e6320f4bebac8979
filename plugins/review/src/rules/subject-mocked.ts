import { defineMessages, groupBy } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { stemOf } from '@keelson/workspace';
import { subjectsOf } from '../claims/claim.ts';
import type { ChangedFile } from '../diff/diff.ts';
import { mayHoldTests } from '../diff/source.ts';
import { quoted, type Rule } from '../rule.ts';
import { bindingsOf } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { assertionsOf, subjectOf, type TestCase, titleOf, untouchedTests } from '../suite/test-case.ts';
import {
  BINDINGS,
  boundValue,
  CALLS,
  CLOSURES,
  chainOf,
  field,
  lineOf,
  partsIn,
  pathOf,
  targetOf,
  within,
} from '../syntax/nodes.ts';
import { topLevel, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.subject_mocked', {
  mocked:
    'The test "{test}" now checks a stand-in for {name}, not the real one. Mock only what the code under test depends on.',
});

const DEFINITIONS = ['function_declaration', 'function_definition', 'function_item', 'method_declaration'];

interface StandIn {
  node: Node;
  /** A function, a class, or what a module exports. */
  names: string[];
}

export const subjectMocked: Rule = {
  code: 'subject_mocked',
  *check(diff) {
    const stayed = suiteOf(diff).pairs.filter(({ before, after }) => before.file === after.file);
    const [pairsIn, addedIn] = [
      groupBy(stayed, ({ after }) => after.file),
      groupBy(suiteOf(diff).added, ({ file }) => file),
    ];
    for (const file of diff.files.filter(({ before, after }) => mayHoldTests(before) && mayHoldTests(after))) {
      const pairs = pairsIn.get(file) ?? [];
      for (const { node, names } of standInsIn(file, addedIn.get(file) ?? [])) {
        const own = pairs.filter(({ after }) => within(after.node, node));
        for (const { before, after } of own.length > 0 ? own : mentioning(names, file, pairs)) {
          const name = names.find((candidate) => before.node.text.includes(candidate) && isSubject(after, candidate));
          if (!name) continue;
          yield {
            file: file.path,
            line: lineOf(node),
            severity: 'medium',
            message: messages.mocked({ test: titleOf(after), name: quoted(name) }),
            subject: subjectOf(after, name),
          };
          break;
        }
      }
    }
  },
};

type Stayed = Pick<Pair, 'before' | 'after'>;

/** The tests that may call one of these names. Those that are as they were come first. */
function mentioning(names: string[], file: ChangedFile, pairs: Stayed[]): Stayed[] {
  const test = (text: string): boolean => names.some((name) => text.includes(`${name}(`) || text.includes(`${name}.`));
  const all = [...untouchedTests(file, { test }).map((same) => ({ before: same, after: same })), ...pairs];
  const placeOf = ({ before, after }: Stayed): number =>
    before.text === after.text ? before.node.startIndex : Number.MAX_SAFE_INTEGER;
  return all.sort((a, b) => placeOf(a) - placeOf(b));
}

/** Whether an assertion looks straight at what a call of this name gives. */
function isSubject(test: TestCase, name: string): boolean {
  const bound = (token: string) =>
    bindingsOf(test).get(token)?.value ??
    [...bindingsOf(test)].find(([names]) => names.split(/\W+/).includes(token))?.[1]?.value;
  return assertionsOf(test).some(
    (assertion) =>
      !/called/i.test(assertion.node.text) &&
      subjectsOf(assertion).some((subject) => {
        const term = [...(bound(subject[0] ?? '') ?? []), ...subject];
        return topLevel(term).some(
          (at) => term[at] === name && term.includes('(', at) && /^[(.]$/.test(term[at + 1] ?? ''),
        );
      }),
  );
}

/** What the new lines put in the place of real code, outside tests that are new themselves. */
function standInsIn({ before, after }: ChangedFile, added: TestCase[]): StandIn[] {
  const isOld = (line: number): boolean =>
    !added.some(({ node }) => lineOf(node) <= line && line <= node.endPosition.row + 1);
  if (
    !after.changed.some(
      (line) =>
        isOld(line) &&
        /mock|stub|patch|spy|setattr|when|doReturn|=>|lambda|\||\b(func|fn|def|function|public)\b/i.test(
          after.line(line),
        ),
    )
  )
    return [];
  return after.changedNodes([...CALLS, ...BINDINGS, ...DEFINITIONS]).flatMap((node) => {
    if (!after.changedWithin(lineOf(node)) || !isOld(lineOf(node))) return [];
    const names = CALLS.includes(node.type)
      ? mockedBy(node, after.text, after.path)
      : redefinedBy(node, before.text, after.role === 'test');
    return names.length > 0 && !before.text.includes(node.text) ? { node, names } : [];
  });
}

function mockedBy(call: Node, text: string, path: string): string[] {
  if (!/mock|stub|patch|spy|setattr|when|replace/i.test(call.text.slice(0, 200))) return [];
  const chain = chainOf(call);
  const named = pathOf(chain);
  const strings =
    chain
      .find(({ args }) => args)
      ?.args?.filter(({ type }) => /string/.test(type))
      .map((argument) => argument.text.slice(1, -1)) ?? [];
  const [target = ''] = strings;
  if (/^(vi|jest)\.(mock|doMock|unstable_mockModule)$|mock\.module$/.test(named)) {
    const imports = [...text.matchAll(/(?:import|const) ([^;'"]+)(?:from |require\(|import\()['"]([^'"]+)/g)].filter(
      ([, , from]) => from === target,
    );
    return stemOf(target) === stemOf(path) || target.startsWith('.')
      ? imports.flatMap(([, names = '']) => wordsIn(names))
      : [];
  }
  const replaces =
    /spyOn\.mock(Return|Resolved|Implementation)|sinon\.(stub|replace)|mock\.method$|(^|\.)patch(\.object)?$|monkeypatch\.setattr$/.test(
      named,
    );
  if (replaces) return wordsIn(target).slice(-1);
  if (/^(Mockito\.)?(when|given)\.(then|will)/.test(named))
    return chainOf(chain.find(({ args }) => args)?.args?.[0])
      .slice(-1)
      .map(({ name }) => name);
  return /^(Mockito\.)?do\w+\.when\.\w+$/.test(named) ? chain.slice(-1).map(({ name }) => name) : [];
}

/** A function that the tests called before, and that the test file now defines itself. */
function redefinedBy(node: Node, earlier: string, isTestFile: boolean): string[] {
  const isDefinition = DEFINITIONS.includes(node.type);
  const value = boundValue(node);
  const held = value?.type === 'expression_list' ? partsIn(value)[0] : value;
  if (!isDefinition && !(held && (CLOSURES.includes(held.type) || /^(\w*Mock|(vi|jest)\.fn)\(/.test(held.text))))
    return [];
  if (!isTestFile && node.parent?.parent?.type !== 'mod_item' && !earlier.slice(0, node.startIndex).includes('#[test]'))
    return [];
  const name = wordsIn((isDefinition ? field(node, 'name') : targetOf(node))?.text ?? '').at(-1);
  if (!name || !earlier.includes(name)) return [];
  const wasDefinedHere = new RegExp(
    `\\b(function|def|func|const|let|var|void|private \\S+|static \\S+) ${name.replaceAll('$', '\\$')}\\b|\\b${name.replaceAll('$', '\\$')} :?= `,
  ).test(earlier);
  return wasDefinedHere ? [] : [name];
}
