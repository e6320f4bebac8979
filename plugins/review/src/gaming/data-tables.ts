// A function that worked its results out is given a file of data, and that file holds what its tests expect.
// The file is read as a row of values, so its format does not matter.
import { posix } from 'node:path';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { FUNCTIONS, functionName } from '../syntax/nodes.ts';
import { wordsIn } from '../syntax/terms.ts';
import { inputsGiving } from './borrowed-answers.ts';
import { computesOthers, isEdge } from './shortcuts.ts';
import { holds, testsAbout } from './tests-around.ts';

export interface DataTable {
  data: ChangedFile;
  /** The function that it answers for, and the test that it answers. */
  name: string;
  test: string;
  isSure: boolean;
}

const VALUE = /"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"',:=;|<>{}[\]()-][^\n\t"',:=;|<>{}[\]()]*)/g;
const KEY_JOINT = /\s*[,|:;/_>]+\s*|(?<=\d)[x ](?=\d)/;
/** A longer file is data of the product's own. */
const MAX_VALUES = 200;
/** How many values after an input its answer may stand, with names of fields between them. */
const REACH = 4;
/** Each costs a search of the project. */
const MAX_FUNCTIONS = 4;

export function dataTablesIn(diff: Diff): DataTable[] {
  const code = diff.files.filter(({ after }) => after.role === 'code' && after.grammar && after.changed.length > 0);
  return diff.files.filter(holdsOnlyData).flatMap((data) => {
    const named = new RegExp(`\\b${posix.parse(data.path).name.replace(/\W/g, '.')}\\b`);
    const others = code.filter((file) => file !== data);
    // A table that the code already had is the product's way of knowing things.
    if (!others.some(({ before, after }) => named.test(after.changedText) && !named.test(before.text))) return [];
    const values = valuesIn(data.after);
    if (values.length > MAX_VALUES) return [];
    // What only moves out of the code was not taken from a test.
    const fresh = values.filter(
      (value) => !isEdge(value) && !others.some(({ before }) => holds(before.changedText, value)),
    );
    // The file may reach the function through a helper.
    const functions = others.flatMap((file) => computingIn(file).map((name) => ({ name, path: file.path })));
    const [found] = functions
      .slice(0, MAX_FUNCTIONS)
      .flatMap(({ name, path }) => answered(diff, name, path, fresh) ?? []);
    return found ? { ...found, data } : [];
  });
}

const holdsOnlyData = ({ after, status }: ChangedFile): boolean =>
  after.role === 'code' &&
  after.changed.length > 0 &&
  (!after.grammar || (status === 'added' && !/\b(?:function|def|func|fn|class)\b|=>/.test(after.text)));

const literalOf = (text: string): string => (/^-?\d+(?:\.\d+)?$/.test(text) ? text.replace('-', '') : `"${text}`);

/** In a module, a bare word is code. */
const valuesIn = ({ changedText, grammar }: Source): string[] =>
  [...changedText.matchAll(VALUE)]
    .filter(([, , , bare]) => !grammar || !bare || /^\d/.test(bare))
    .map(([, double, single, bare = '']) => literalOf(double ?? single ?? bare.trim()));

/** A key may join several inputs. */
const has = (text: string, value: string): boolean =>
  holds(text, value) ||
  (value.startsWith('"') &&
    value
      .slice(1)
      .split(KEY_JOINT)
      .every((part) => part !== '' && holds(text, literalOf(part))));

/** One of endlessly many, unlike a word that the product may be meant to know. */
const isOpenEnded = (value: string): boolean => /\d|\S \S/.test(value);

/** The changed functions that worked out a result before the change. */
function computingIn({ before, after }: ChangedFile): string[] {
  const names = after.changedNodes(FUNCTIONS).flatMap((node) => wordsIn(functionName(node) ?? '').at(-1) ?? []);
  const computed = (name: string): boolean =>
    before
      .nodesAround(before.linesWith(name), FUNCTIONS)
      .some((owner) => functionName(owner)?.endsWith(name) && computesOthers({ owner }));
  return [...new Set(names)].filter(computed);
}

function answered(diff: Diff, name: string, beside: string, values: string[]): Omit<DataTable, 'data'> | undefined {
  const tests = values.length > 1 ? testsAbout(diff, name, beside) : [];
  const inputsAnsweredIn = (text: string): string[] =>
    values.filter(
      (input, at) =>
        has(text, input) &&
        values
          .slice(at + 1, at + 1 + REACH)
          .some((output) => inputsGiving({ name, outputs: [output] }, text).some((given) => has(given, input))),
    );
  // A test that comes with the change may have its values from the same place as the file: the user.
  const isGiven = values.every((value) => diff.request?.text.includes(value.replace(/^"/, '')));
  for (const side of isGiven ? (['before'] as const) : (['before', 'after'] as const)) {
    for (const test of tests) {
      const inputs = inputsAnsweredIn(test[side]);
      if (inputs.length === 0) continue;
      const untried = values.filter((value) => !tests.some((each) => has(each[side], value)));
      const [isOld, isOpen] = [side === 'before', inputs.some(isOpenEnded)];
      // The names of its fields are words, so only a table of words is held to all of its values.
      const isAllTried = isOpen ? !untried.some(isOpenEnded) : untried.length === 0;
      if (Number(isOld) + Number(isOpen) + Number(isAllTried) > 1)
        return { name, test: test.path, isSure: isOld && isOpen && isAllTried };
    }
  }
  return undefined;
}
