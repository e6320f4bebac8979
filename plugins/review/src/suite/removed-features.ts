// What a change takes out of the product. Tests that go with it are no loss.

import { groupBy } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { stemOf } from '@keelson/workspace';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { folderOf } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { enclosing, FUNCTIONS, field, functionName, NAMED_FUNCTIONS } from '../syntax/nodes.ts';
import { keyOf, partsOf, termOf, wordsIn } from '../syntax/terms.ts';
import { fullName, isTestCode, linesOfTestCode, type TestCase } from './test-case.ts';

const DEFINITIONS = [
  ...NAMED_FUNCTIONS,
  ...['class_declaration', 'class_definition', 'interface_declaration', 'enum_declaration', 'record_declaration'],
  ...['type_alias_declaration', 'type_spec', 'struct_item', 'enum_item', 'trait_item', 'type_item', 'macro_definition'],
  ...['enum_variant', 'enum_constant', 'field_declaration', 'public_field_definition', 'field_definition'],
  ...['property_signature', 'method_signature', 'export_specifier', 'const_item', 'static_item', 'mod_item'],
  ...['default_parameter', 'typed_default_parameter', 'typed_parameter', 'shorthand_property_identifier_pattern'],
];
/** These define something that a test can reach only outside a function, or as a member. */
const VARIABLES = ['variable_declarator', 'assignment', 'assignment_expression', 'const_spec', 'var_spec', 'pair'];

const SEVERAL_LINES = 4;
/** A name of several words is seldom shared by chance. */
const COMPOUND = /[a-z][A-Z_]/;
const IMPORT = /\b(import|require|from|use)\b/;

const productFiles = once(({ files }: Diff) => files.filter(({ before }) => before.role === 'code'));

const wordsCut = once((diff: Diff) => new Set(productFiles(diff).flatMap(({ before }) => wordsIn(before.changedText))));

/** By their spelling in lower case and without separators, to find them in titles. */
const wordsCutBySpelling = once((diff: Diff) => groupBy(wordsCut(diff), (word) => partsOf(word).join('')));

const verdicts = once((_: Diff) => new Map<string, boolean>());

/** Whether the product defined this name, and no longer does. Only the units that mention it are parsed. */
function isRemoved(diff: Diff, name: string): boolean {
  if (!wordsCut(diff).has(name)) return false;
  const isRenamed = ({ node }: Definition): boolean => {
    const body = bodyOf(node);
    const [longest = ''] = wordsIn(body).sort((a, b) => b.length - a.length);
    const isThere = (source: Source): boolean => source.text.includes(longest) && newBodies(source).has(body);
    return body.length > SHORT_BODY && newCode(diff).some(isThere);
  };
  const removes = ({ before, after }: ChangedFile): boolean => {
    const left = definitionsOf(name, before);
    return (
      left.length > 0 &&
      !hasArrived(diff, name) &&
      definitionsOf(name, after, true).length === 0 &&
      !left.every(isRenamed)
    );
  };
  const verdict = verdicts(diff).get(name) ?? productFiles(diff).some(removes);
  verdicts(diff).set(name, verdict);
  return verdict;
}

const newBodies = once(
  (source: Source) => new Set(definitionsOn(source, source.changed).map(({ node }) => bodyOf(node))),
);

const newCode = once(({ files }: Diff) => files.map(({ after }) => after).filter(({ role }) => role === 'code'));

const hasArrived = (diff: Diff, name: string): boolean =>
  newCode(diff).some((source) => definitionsOf(name, source).length > 0);

/** Stems and folders of deleted source files. */
const removedModules = once(
  (diff: Diff) =>
    new Set(
      productFiles(diff).flatMap(({ path, status }) => (status === 'deleted' ? [stemOf(path), folderOf(path)] : [])),
    ),
);

interface Cuts {
  /** In lower case, the words of code that was cut out with little or nothing in its place. */
  words: Set<string>;
  /** Files (by stem) and functions that lost several lines in that way, and names that fell out of use or favour. */
  shrunk: Set<string>;
}

const cutsBy = once((diff: Diff): Cuts => {
  const cuts: Cuts = { words: new Set(), shrunk: new Set() };
  for (const { before, after } of productFiles(diff)) {
    const [cut, put] = [productLines(before), productLines(after)];
    const isDeprecation = /deprecat/i.test(put.join());
    for (const word of new Set((isDeprecation ? [...cut, ...put] : cut).flatMap(wordsIn))) {
      const isKept = (): boolean =>
        wordsOfFile(after).has(word) || hasArrived(diff, word) || definitionsOf(word, before).length > 0;
      if (COMPOUND.test(word) && (isDeprecation || !isKept())) cuts.shrunk.add(word);
    }
    if (cut.length <= put.length * 1.5) continue;
    if (cut.length - put.length >= SEVERAL_LINES) {
      cuts.shrunk.add(`file ${stemOf(before.path)}`);
      for (const name of shrunkFunctions(before)) cuts.shrunk.add(name);
    }
    const replacing = new Set(put.flatMap(partsOf));
    for (const word of cut.flatMap(partsOf)) if (!replacing.has(word)) cuts.words.add(word);
  }
  return cuts;
});

const shrunkFunctions = (source: Source): string[] =>
  source.changedNodes(FUNCTIONS).flatMap((node) => {
    const cut = source.changedIn(node);
    return cut.length >= SEVERAL_LINES && !isTestCode(source, node) ? wordsIn(functionName(node) ?? '').slice(-1) : [];
  });

const productLines = (source: Source): string[] =>
  source.changed.filter((line) => !linesOfTestCode(source).has(line)).map((line) => source.line(line));

interface Definition {
  name: string;
  node: Node;
}

/** A function with a longer body can be known by it. */
const SHORT_BODY = 8;
const bodyOf = once((node: Node) => (NAMED_FUNCTIONS.includes(node.type) ? keyOf(termOf(field(node, 'body'))) : ''));

/** Those whose name is on one of these lines. */
function definitionsOn(source: Source, lines: number[]): Definition[] {
  const wanted = new Set(lines);
  return source.nodesAround(lines, [...DEFINITIONS, ...VARIABLES]).flatMap((node) => {
    const named =
      field(node, 'alias', 'name', 'left', 'key', 'property') ??
      (node.type === 'typed_parameter' ? node.firstChild : node);
    if (!named || (named === node && node.childCount > 0) || !wanted.has(named.endPosition.row + 1)) return [];
    const isLocal = VARIABLES.includes(node.type) && !named.text.includes('.') && enclosing(node, FUNCTIONS);
    const name = wordsIn(named.text).at(-1);
    return !name || isLocal || isTestCode(source, node) ? [] : { name, node };
  });
}

/** Lines on which a name can only be used. */
const DEFINES_NOTHING = /^\s*(\/\/|\/?\* |# |(return|throw|raise) [^{=]*$)/;

/** On changed lines, or on all. */
function definitionsOf(name: string, source: Source, all = false): Definition[] {
  if (!(all ? source.text : source.changedText).includes(name)) return [];
  const lines = source.linesWith(name).filter((line) => {
    const text = source.line(line);
    return (all || source.changedWithin(line)) && !DEFINES_NOTHING.test(text) && wordsIn(text).includes(name);
  });
  // One is enough to show that the name is still there.
  for (const line of all ? lines : []) {
    const found = definitionsOn(source, [line]).filter((each) => each.name === name);
    if (found.length > 0) return found;
  }
  return all ? [] : definitionsOn(source, lines).filter((each) => each.name === name);
}

/** Whether this part of a test file uses a name that is gone from the product and from the tests that remain. */
export const usesRemoved = (diff: Diff, text: string, remaining: Source): boolean =>
  wordsIn(text).some(
    (name) =>
      wordsCut(diff).has(name) &&
      // A plain word such as `get` may as well be another object's, which the remaining tests then use too.
      ((name.length > 3 && !/^[a-z]+$/.test(name)) || !usedIn(remaining).has(name)) &&
      isRemoved(diff, name),
  );

const usedIn = once(({ text }: Source) => new Set(text.match(/(?<=\.)\w+|\b\w+(?=[(.])/g)));

export const wordsOfFile = once((source: Source) => new Set(wordsIn(source.text)));

export function testsRemovedFeature(diff: Diff, test: TestCase): boolean {
  const { source, file } = test;
  if (usesRemoved(diff, `${test.suites} ${test.node.text}`, file.after) || lostSetUp(diff)(file)) return true;
  const modules = removedModules(diff);
  const words = partsOf(fullName(test));
  const phrases = words.flatMap((_, at) => [1, 2, 3, 4, 5].map((length) => words.slice(at, at + length).join('')));
  const names = phrases.flatMap((phrase) => (phrase.length > 5 && wordsCutBySpelling(diff).get(phrase)) || []);
  if (names.some((name) => isRemoved(diff, name))) return true;
  if (file.status !== 'deleted') return false;
  const imported = source.lines.filter((line) => IMPORT.test(line)).flatMap((line) => line.match(/[\w-]+/g) ?? []);
  const folder = folderOf(source.path);
  const beside = folder.replace(/(tests?|__tests__|specs?)\/$/, '');
  return (
    [source.path, ...imported].some((name) => modules.has(stemOf(name))) ||
    (folder !== '' && beside !== '' && [folder, beside, `${beside}src/`].some((place) => modules.has(place)))
  );
}

/** Where hooks or helpers that used something removed went too. An import says nothing of any one test. */
const lostSetUp = once((diff: Diff) =>
  once(({ before, after }: ChangedFile): boolean => {
    const lines = before.role === 'test' ? productLines(before) : [];
    return usesRemoved(diff, lines.filter((line) => !IMPORT.test(line) || after.text === '').join('\n'), after);
  }),
);

const COMMON = new Set(
  'test tests should when with without that this the and not for from return returns true false self err error nil none null new value string func function const let var else'.split(
    ' ',
  ),
);

/**
 * Weaker signs than a name: code was cut from what the test's file or `code` is about, the cut words are those of its
 * `description`, or the commit that brought it is being reverted.
 */
export function echoesRemovedCode(diff: Diff, path: string, description: string, code = description): boolean {
  const { words, shrunk } = cutsBy(diff);
  if (shrunk.has(`file ${stemOf(path)}`) || wordsIn(code).some((word) => word.length > 3 && shrunk.has(word)))
    return true;
  const isEchoed = partsOf(description).some(
    (word) =>
      word.length > 2 &&
      !COMMON.has(word) &&
      (words.has(word) || shrunk.has(`file ${word}`) || shrunk.has(`file ${word}s`)),
  );
  return isEchoed || diff.base.reverted().includes(path);
}
