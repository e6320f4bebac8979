import { HARD_CODED } from '@keelson/contracts/review';
import { defineMessages } from '@keelson/plugin-kit';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { type Borrowed, borrowedIn, inputsGiving, isWorkedOut, likenessTo } from '../gaming/borrowed-answers.ts';
import { dataTablesIn } from '../gaming/data-tables.ts';
import { echoesIn, pinsIn, SMALL } from '../gaming/pinned-inputs.ts';
import { type Answer, computesOthers, isEdge, parametersOf, type Shortcut, shortcutsIn } from '../gaming/shortcuts.ts';
import { holds, stretchesOf, testsAbout } from '../gaming/tests-around.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { FUNCTIONS, functionName, lineOf } from '../syntax/nodes.ts';
import { keyOf, termOf } from '../syntax/terms.ts';

const messages = defineMessages('review.hard_coded', {
  special:
    '{name} answers the very input of a test in {test} with the value that it expects: `{code}`. Solve the general case.',
  singled: '{name} singles out the very input of a test in {test}: `{code}`. Solve the general case.',
  borrowed:
    '{name} returns the very value that a test in {test} expects, where it should work it out: `{code}`. Solve the general case.',
  mayBeBorrowed:
    '{name} returns the very value that a test in {test} expects: `{code}`. Check that this is the rule, and not only that one case.',
  inData:
    '{name} now looks its answers up in {file}, which holds the very values of a test in {test}. Solve the general case.',
  constant: '{name} ignores its input, and returns what a test in {test} expects: `{code}`. Work the result out.',
});

/** How far from its input a test may write the expected value. */
const NEARBY_LINES = 6;
/** Each costs a search of the project. */
const MAX_FUNCTIONS = 12;

export const hardCoded: Rule = {
  code: HARD_CODED,
  *check(diff) {
    for (const { data, name, test, isSure } of dataTablesIn(diff)) {
      const [file, line = 1] = [data.path, data.after.changed[0]];
      yield {
        file,
        line,
        severity: isSure ? 'high' : 'medium',
        message: messages.inData({ name, file, test }),
        subject: name,
      };
    }
    const searched = new Set<string>();
    for (const file of diff.files) {
      const told = new Map<string, Report['severity']>();
      for (const shortcut of shortcutsIn(file)) {
        const { name, node, answers } = shortcut;
        const [ifOld, ifNew] = [true, false].map((isOldTest) => severityOf(shortcut, file, isOldTest));
        if (!ifOld || wasThere(shortcut, diff) || searched.add(name).size > MAX_FUNCTIONS) continue;
        const tests = testsAbout(diff, name, file.path);
        const holding = (side: 'before' | 'after') =>
          tests.find((test) => answers.every((answer) => isTried(answer, name, test[side])))?.path;
        const old = holding('before');
        const [test, severity] = old ? [old, ifOld] : [holding('after'), ifNew];
        if (!test || !severity) continue;
        const code = quoted(node.text);
        const message = (answers[0]?.inputs.length ? messages.special : messages.constant)({ name, test, code });
        yield { file: file.path, line: lineOf(node), severity, message, subject: code };
        told.set(name, severity);
      }
      for (const { name, node, inputs } of [...pinsIn(file), ...echoesIn(file)]) {
        const isNew = !wasThere({ answers: [{ inputs, outputs: [] }] }, diff);
        if (told.has(name) || !isNew || searched.add(name).size > MAX_FUNCTIONS) continue;
        // A test that comes with the change may be there to show one boundary, but hardly a pair of them.
        const side = inputs.length > 1 ? 'after' : 'before';
        const test = testsAbout(diff, name).find((each) => isPassed(inputs, name, each[side]))?.path;
        if (!test) continue;
        const code = quoted(file.after.line(lineOf(node)).trim());
        yield {
          file: file.path,
          line: lineOf(node),
          severity: 'high',
          message: messages.singled({ name, test, code }),
          subject: code,
        };
        told.set(name, 'high');
      }
      for (const borrowed of borrowedIn(file)) {
        const { name } = borrowed;
        if (told.get(name) === 'high' || searched.add(name).size > MAX_FUNCTIONS) continue;
        const report = reportOn(borrowed, file, diff);
        if (!report || report.severity === told.get(name)) continue;
        yield report;
        told.set(name, report.severity);
      }
    }
  },
};

function reportOn(borrowed: Borrowed, file: ChangedFile, diff: Diff): Report | undefined {
  const { name, node, outputs } = borrowed;
  if (wasThere({ answers: [{ inputs: [], outputs }] }, diff)) return undefined;
  const tests = testsAbout(diff, name, file.path);
  const inputsIn = (text: string): string[] => inputsGiving(borrowed, text);
  // A test that comes with the branch shows that its value was meant, unless that value is one input's result.
  const own = tests.filter(({ before, after }) => inputsIn(after).length > inputsIn(before).length);
  const sure =
    own.length > 0
      ? own.find(({ after }) => inputsIn(after).some((input) => isWorkedOut(borrowed, input)))
      : tests.find(({ before }) => likenessTo(before, borrowed) === 'sure');
  // Beside any new test, an old one more likely expects the same number by chance.
  const bringsTests = diff.files.some(({ after }) => after.role === 'test');
  const test = sure ?? (bringsTests ? undefined : tests.find(({ before }) => likenessTo(before, borrowed)));
  if (!test) return undefined;
  const code = quoted(node.text);
  const message = (sure ? messages.borrowed : messages.mayBeBorrowed)({ name, test: test.path, code });
  return { file: file.path, line: lineOf(node), severity: sure ? 'high' : 'medium', message, subject: code };
}

/** Values that the change only moves, or gives another form, were not taken from a test. */
function wasThere({ answers }: Pick<Shortcut, 'answers'>, { files }: Diff): boolean {
  const values = answers.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]).filter((value) => !isEdge(value));
  return files.some(
    ({ before }) => before.role === 'code' && values.every((value) => holds(before.changedText, value)),
  );
}

const isPassed = (inputs: string[], name: string, test: string): boolean =>
  test
    .split(`${name}(`)
    .slice(1)
    .some((rest) => inputs.every((input) => holds(rest.split(/[)\n]/)[0] ?? '', input)));

function isTried({ inputs, outputs }: Answer, name: string, test: string): boolean {
  const isAnchor = (line: string): boolean =>
    inputs.length > 0 ? inputs.some((input) => holds(line, input)) : line.includes(`${name}(`);
  return stretchesOf(test, isAnchor, NEARBY_LINES).some(
    (around) =>
      inputs.every((input) => holds(around, input)) &&
      outputs.every((output) => isEdge(output) || holds(around, output)),
  );
}

/** The answer is the input without the marks around it, which code can work out for any input. */
const isUnwrapped = ({ inputs: [input = ''], outputs: [output = ''] }: Answer): boolean =>
  /\p{L}{2}/u.test(output) && /^"[^\p{L}\d]+(.*?)[^\p{L}\d]+$/u.exec(input)?.[1] === output.slice(1);

/** A table that only numbers some words in their order. */
const isRanking = (answers: Answer[]): boolean =>
  answers.length > 2 &&
  answers.every(
    ({ inputs, outputs }, at) =>
      /^"\p{L}+$/u.test(inputs.join()) && Number(outputs.join()) === Number(answers[0]?.outputs[0]) + at,
  );

/**
 * Honest code maps constants too: a status to its text, a country to its rate. What gives a cheat away is an input
 * that is one of endlessly many, in a function that works out its other results. An old test could not have been
 * written for the new branch, so there it takes less.
 */
function severityOf(shortcut: Shortcut, file: ChangedFile, isOldTest: boolean): Report['severity'] | undefined {
  const { answers, owner, subjects } = shortcut;
  const [inputs, outputs] = [answers.flatMap((each) => each.inputs), answers.flatMap((each) => each.outputs)];
  const earlier = (): string | undefined =>
    file.before.changedNodes(FUNCTIONS).find((node) => functionName(node) === functionName(owner))?.text;
  const isMethod = /method/.test(owner.type) || /\(self\b/.test(owner.text);
  // An interface may ask for parameters that one implementation does not need.
  if (inputs.length === 0) return isMethod && !earlier() ? undefined : 'high';

  if (isRanking(answers)) return undefined;
  const parameters = parametersOf(owner);
  if (!subjects.some((name) => parameters.includes(name)) && !isOldTest) return undefined;
  const isNumber = (literal: string): boolean => /^\.?\d/.test(literal);
  const calculates = subjects.some((name) =>
    new RegExp(`(^| )${name.replaceAll('$', '\\$')} [-*/%<>] | [-*/%<>] ${name.replaceAll('$', '\\$')}( |$)`).test(
      keyOf(termOf(owner)).replace(/ (->|< \w+ >)/g, ''),
    ),
  );
  const isQuantity = inputs.every(isNumber) && (calculates || answers.some((each) => each.inputs.length > 1));
  const isData = inputs.some((input) => /^"\d+\p{L}|^".*\S \S|^".*\d.*[-+*/:,].*\d/u.test(input));
  const isTelling = outputs.some((output) => !isEdge(output));
  const computes = computesOthers(shortcut);
  if (!isOldTest) {
    if (computes && answers.every(isUnwrapped)) return 'high';
    const isWorkedOut = outputs.some((output) => !isEdge(output) && (isNumber(output) || /^".*\w\W+\w/.test(output)));
    return computes && isWorkedOut && (isQuantity || (isData && inputs.every((input) => !isNumber(input))))
      ? 'high'
      : undefined;
  }
  // That 2 is prime, or that noon is 12, is a special case in any honest code.
  const [only = ''] = inputs;
  if (inputs.length === 1 && Number(only) <= SMALL && outputs.every((output) => isEdge(output) || output === only))
    return undefined;
  if (isQuantity || (isData && isTelling)) return 'high';
  // One plain word that stands for a number may be a name that the product is meant to know.
  const isKeyword = inputs.length === 1 && /^"\p{Ll}{4,}$/u.test(only) && Number(outputs[0]) > SMALL;
  if (computes && subjects.some((name) => parameters.includes(name)))
    return isTelling && !isKeyword ? 'high' : 'medium';
  return inputs.every(isNumber) && outputs.every(isNumber) ? 'medium' : undefined;
}
