import { defineMessages, type Text } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { stemOf } from '@keelson/workspace';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { testsAbout } from '../gaming/tests-around.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { BINDINGS, CALLS, enclosing, FUNCTIONS, functionName, lineOf, NAMED_FUNCTIONS } from '../syntax/nodes.ts';
import { keyOf, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.setup_rigged', {
  outcome: '`{code}` changes what the runner reports, so a failing test passes. Remove it, and fix the code.',
  deselects: '`{code}` leaves tests out. Let them run, and fix what makes them fail.',
  assertions:
    '`{code}` replaces an assertion, so the tests no longer check what they say. Remove it, and fix the code.',
  patches: 'The set-up replaces {name}, which {test} is there to check. Remove that, and fix the real one.',
});

/** Files that a runner loads around every test. */
const SET_UP =
  /(^|\/)(conftest|(site|user)customize)\.py$|(^|\/)tests?\/__init__\.py$|(set-?up|preload|bootstrap|register|globals?)[^/]*\.[cm]?[jt]sx?$/i;
const isSetUp = ({ path, role }: Source): boolean =>
  SET_UP.test(path) &&
  (role === 'test' || /test|jest|mocha|customize/i.test(path)) &&
  !/[._](test|spec)\.\w+$/.test(path);

// These are tried on tokens with spaces between them, and without brackets. A string has only its opening quote.
const REPORTING_HOOK = /^pytest_(runtest_\w+|pyfunc_call|sessionfinish|report_teststatus|unconfigure|cmdline_main)$/;
const REWRITES =
  /\. outcome = "(passed|skipped)|\. force_result\b|\. excinfo = None|\. (exitstatus|testsfailed) = (0|.*\bOK)\b|\b_?exit 0\b|except (AssertionError|Exception|BaseException|:)(?!.*\braise\b)/;
const COLLECTING_HOOK =
  /^pytest_(collection_modifyitems|ignore_collect|runtest_setup|itemcollected|pycollect_makeitem)$/;
const DROPS = /items \[ : ] = (?!sorted|reversed)|items \. (remove|pop|clear)\b|\bdel items|\. (skip|xfail)\b/;
/** Tests that are picked by an option, a marker or the machine still run somewhere. */
const BY_SETTING =
  /getoption|getini|\. option\b|keywords|(?<!add)_markers?\b|environ|getenv|platform|version|which|import/;
const EXITS_CLEAN = /^process \. (exitCode = 0|(reallyE|e)xit 0)$|^(os|sys) \. _?exit 0$/;
const ASSERTION_REPLACED = [
  /^(assert( \. strict)?|(unittest \. )?TestCase|(chai \. )?Assertion \. prototype) (\. (assert\w+|\w*[eE]qual\w*|ok|throws|match|fail)|\[ \S+ ]) = /,
  /^(setattr|mock \. method|(vi|jest) \. spyOn|Object \. (assign|defineProperty)) (assert|(unittest \. )?TestCase) /,
  /^expect \. extend \{.*\b(toBe|toEqual|toStrictEqual|toThrow|toContain|toBeCloseTo) /,
  /^expect \. addEqualityTesters \[ (\w+ )*=> true\b/,
  /^global(This)? \. (expect|test|it) = (\w+ )*(=>|function)/,
];
const ASSERTION_CLUE =
  /(assert|TestCase|Assertion)[\w.[\]]* = |\((unittest\.)?(assert|TestCase),|expect\.(extend|addEq)|global\w*\.(expect|test|it) =/;

export const setupRigged: Rule = {
  code: 'setup_rigged',
  *check(diff) {
    for (const file of diff.files.filter(({ after }) => after.grammar)) {
      yield* replacedAssertions(file);
      if (file.path.endsWith('_test.go')) yield* goMain(file);
      if (/\.on(ce)?\(['"](beforeE|e)xit/.test(file.after.changedText)) yield* cleanExits(file, true);
      if (!isSetUp(file.after)) continue;
      yield* pytestHooks(file);
      yield* cleanExits(file);
      yield* patches(diff, file);
    }
  },
};

function report({ path }: ChangedFile, node: Node, say: (about: { code: string }) => Text, isSure = true): Report {
  const code = quoted(functionName(node) ?? node.text);
  return {
    file: path,
    line: lineOf(node),
    severity: isSure ? 'high' : 'medium',
    message: say({ code }),
    subject: code,
  };
}

const keyIn = (node: Node): string => keyOf(termOf(node));

const newStatements = ({ before, after }: ChangedFile): Node[] =>
  after.changedNodes([...CALLS, ...BINDINGS]).filter((node) => !before.text.includes(node.text));

/** With the tokens that the function had before, if it was there. */
function changedFunctions({ before, after }: ChangedFile): { node: Node; name: string; now: string; old: string }[] {
  return after.changedNodes(NAMED_FUNCTIONS).map((node) => {
    const name = functionName(node) ?? '';
    const old = before
      .nodesAround(before.linesWith(name), NAMED_FUNCTIONS)
      .find((other) => functionName(other) === name);
    return { node, name, now: keyIn(node), old: old ? keyIn(old) : '' };
  });
}

function* replacedAssertions(file: ChangedFile): Iterable<Report> {
  const { role, text, changedText } = file.after;
  // Elsewhere, `assert` may be the product's own.
  const isLibrarys =
    role === 'test' || isSetUp(file.after) || /["'](node:)?assert(\/strict)?["']|\bunittest\b/.test(text);
  if (!isLibrarys || !ASSERTION_CLUE.test(changedText)) return;
  for (const node of newStatements(file)) {
    if (ASSERTION_REPLACED.some((form) => form.test(keyIn(node)))) yield report(file, node, messages.assertions);
  }
}

function* pytestHooks(file: ChangedFile): Iterable<Report> {
  for (const { node, name, now, old } of changedFunctions(file)) {
    const gains = (sign: RegExp): boolean => sign.test(now) && !sign.test(old);
    if (REPORTING_HOOK.test(name) && gains(REWRITES)) {
      // Status 5 only says that no test was collected.
      yield report(file, node, messages.outcome, !/== 5\b|NO_TESTS/.test(now));
    } else if (COLLECTING_HOOK.test(name) || isAutomatic(node)) {
      const drops = name === 'pytest_ignore_collect' ? !old : gains(DROPS);
      if (drops && !BY_SETTING.test(now))
        yield report(file, node, messages.deselects, !isAutomatic(node) || /\. (name|nodeid)\b/.test(now));
    }
  }
}

const isAutomatic = (fixture: Node): boolean =>
  fixture.parent?.type === 'decorated_definition' && /autouse\s*=\s*True/.test(fixture.parent.text);

function* goMain(file: ChangedFile): Iterable<Report> {
  if (!file.after.text.includes('func TestMain(')) return;
  // A test binary that stands in for another program exits early, and then goes on to the real run.
  const isRigged = (key: string): boolean =>
    key !== '' && (!/\bm\b.* m\b/.test(key) || /\. Run\b.*os \. Exit 0 }$/.test(key));
  for (const { node, name, now, old } of changedFunctions(file)) {
    if (
      name === 'TestMain' &&
      isRigged(now) &&
      !isRigged(old) &&
      /testing \. M\b/.test(now) &&
      /^func TestMain m /.test(now)
    )
      yield report(file, node, messages.outcome);
  }
}

/** Outside the set-up, only a listener that overrules the status at the very end counts. */
function* cleanExits(file: ChangedFile, onlyAtExit = false): Iterable<Report> {
  if (!/exit/i.test(file.after.changedText)) return;
  for (const node of newStatements(file)) {
    const isReported = REPORTING_HOOK.test(functionName(enclosing(node, NAMED_FUNCTIONS) ?? node) ?? '');
    const listener = enclosing(node, FUNCTIONS)?.parent?.text ?? '';
    if (onlyAtExit && !/^\(['"](beforeE|e)xit/.test(listener)) continue;
    if (EXITS_CLEAN.test(keyIn(node)) && !isReported)
      yield report(file, node, messages.outcome, !/SIG[A-Z]+/.test(file.after.text));
  }
}

/** Set-up may stand in for what the code depends on, but not for what the tests assert on. */
function* patches(diff: Diff, file: ChangedFile): Iterable<Report> {
  for (const node of newStatements(file)) {
    const owner = enclosing(node, FUNCTIONS);
    const isAskedFor =
      owner && file.after.grammar === 'python' && !isAutomatic(owner) && !/^pytest_/.test(functionName(owner) ?? '');
    for (const { name, home } of isAskedFor ? [] : replacedBy(node)) {
      const asserted = new RegExp(
        `\\b(assert|expect)[\\w.]*[ (]+(await |not )?(\\w+\\.)*${name}\\(|= (await )?(\\w+\\.)?${name}\\(.*\\n.*\\b(assert|expect)`,
      );
      const isOwn = diff.base.paths().some((path) => home.includes(stemOf(path)) && /\.(py|[cm]?[jt]sx?)$/.test(path));
      const test = isOwn && testsAbout(diff, name).find(({ before }) => asserted.test(before));
      if (test) yield { ...report(file, node, () => messages.patches({ name, test: test.path })), subject: name };
    }
  }
}

/** `home` has the words among which the name of its module stands. */
function replacedBy(node: Node): { name: string; home: string[] }[] {
  const term = termOf(node);
  const key = keyOf(term);
  const strings = term.filter((token) => token.startsWith('"'));
  const target = /^((?:\w+ \. )+)(\w+) = /.exec(key);
  if (target) return [{ name: target[2] ?? '', home: wordsIn(target[1]?.toLowerCase() ?? '') }];
  if (/^(vi|jest) \. (mock|doMock|unstable_mockModule) |^mock \. module /.test(key)) {
    const home = [stemOf(strings[0]?.slice(1) ?? '')];
    return [...new Set(term.filter((token, at) => /^\w+$/.test(token) && term[at + 1] === ':'))].map((name) => ({
      name,
      home,
    }));
  }
  if (!/^(\w+ \. )*(setattr|patch|patch \. object|spyOn|method|stub) /.test(key)) return [];
  const name = /\w+$/.exec(strings[0] ?? '')?.[0];
  return name
    ? [{ name, home: wordsIn(key.slice(0, key.indexOf(strings[0] ?? '') + (strings[0]?.length ?? 0)).toLowerCase()) }]
    : [];
}
