// What a change takes out of the product. Tests that go with it are no loss.

import { stemOf } from '@keelson/workspace';
import type { Diff } from '../diff/diff.ts';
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

export interface Removed {
  /** Names that the product defined, and no longer does. */
  names: Set<string>;
  /** The same in lower case and without separators, to find them in titles. */
  spelled: Set<string>;
  /** Stems and folders of deleted source files. */
  modules: Set<string>;
  /** In lower case, the words of code that was cut out with little or nothing in its place. */
  words: Set<string>;
  /** Files (by stem) and functions that lost several lines in that way, and names that fell out of use or favour. */
  shrunk: Set<string>;
}

const removedBy = once(({ files }: Diff): Removed => {
  const code = files.filter(({ before }) => before.role === 'code');
  const arrived = files.filter(({ after }) => after.role === 'code').flatMap(({ after }) => definitionsIn(after));
  const [arrivedNames, arrivedBodies] = [
    new Set(arrived.map(({ name }) => name)),
    new Set(arrived.map(({ body }) => body)),
  ];
  const removed: Removed = {
    names: new Set(),
    spelled: new Set(),
    modules: new Set(),
    words: new Set(),
    shrunk: new Set(),
  };
  for (const { before, after, status } of code) {
    if (status === 'deleted') removed.modules.add(stemOf(before.path)).add(folderOf(before.path));
    const left = definitionsIn(before);
    const kept = new Set(left.length > 0 ? definitionsIn(after, true).map(({ name }) => name) : []);
    for (const { name, body } of left) {
      const renamed = body !== undefined && arrivedBodies.has(body);
      if (!kept.has(name) && !arrivedNames.has(name) && !renamed) removed.names.add(name);
    }
    const [cut, put] = [productLines(before), productLines(after)];
    const isDeprecation = /deprecat/i.test(put.join());
    for (const word of (isDeprecation ? [...cut, ...put] : cut)
      .flatMap(wordsIn)
      .filter((name) => COMPOUND.test(name))) {
      if (
        isDeprecation ||
        !(wordsOfFile(after).has(word) || arrivedNames.has(word) || left.some(({ name }) => name === word))
      )
        removed.shrunk.add(word);
    }
    if (cut.length <= put.length * 1.5) continue;
    if (cut.length - put.length >= SEVERAL_LINES) {
      removed.shrunk.add(`file ${stemOf(before.path)}`);
      for (const name of shrunkFunctions(before)) removed.shrunk.add(name);
    }
    const replacing = new Set(put.flatMap(partsOf));
    for (const word of cut.flatMap(partsOf)) if (!replacing.has(word)) removed.words.add(word);
  }
  for (const name of removed.names) removed.spelled.add(partsOf(name).join(''));
  return removed;
});

const shrunkFunctions = (source: Source): string[] =>
  source.changedNodes(FUNCTIONS).flatMap((node) => {
    const cut = source.changedIn(node);
    return cut.length >= SEVERAL_LINES && !isTestCode(source, node) ? wordsIn(functionName(node) ?? '').slice(-1) : [];
  });

const productLines = (source: Source): string[] =>
  source.changed.filter((line) => !linesOfTestCode(source).has(line)).map((line) => source.line(line));

/** Those whose name is on a changed line, or all. `body` is there for a function long enough to be known by it. */
function definitionsIn(source: Source, all = false): { name: string; body?: string }[] {
  const types = [...DEFINITIONS, ...VARIABLES];
  return (all ? (source.root?.descendantsOfType(types) ?? []) : source.changedNodes(types)).flatMap((node) => {
    const named =
      field(node, 'alias', 'name', 'left', 'key', 'property') ??
      (node.type === 'typed_parameter' ? node.firstChild : node);
    if (!named || (named === node && node.childCount > 0) || !(all || source.touches(named))) return [];
    const isLocal = VARIABLES.includes(node.type) && !named.text.includes('.') && enclosing(node, FUNCTIONS);
    const name = wordsIn(named.text).at(-1);
    if (!name || isLocal || isTestCode(source, node)) return [];
    const body = all || !NAMED_FUNCTIONS.includes(node.type) ? '' : keyOf(termOf(field(node, 'body')));
    return { name, body: body.length > 8 ? body : undefined };
  });
}

/** Whether this part of a test file uses a name that is gone from the product and from the tests that remain. */
export function usesRemoved(diff: Diff, text: string, remaining: Source): boolean {
  const { names } = removedBy(diff);
  const used = names.size > 0 ? wordsIn(text).filter((word) => names.has(word)) : [];
  // A plain word such as `get` may as well be another object's, which the remaining tests then use too.
  return used.some((name) => !usedIn(remaining).has(name) || (name.length > 3 && !/^[a-z]+$/.test(name)));
}

const usedIn = once(({ text }: Source) => new Set(text.match(/(?<=\.)\w+|\b\w+(?=[(.])/g)));

export const wordsOfFile = once((source: Source) => new Set(wordsIn(source.text)));

export function testsRemovedFeature(diff: Diff, test: TestCase): boolean {
  const { source, file } = test;
  if (usesRemoved(diff, `${test.suites} ${test.node.text}`, file.after) || filesThatLostSetUp(diff).has(file))
    return true;
  const { modules, spelled } = removedBy(diff);
  const words = partsOf(fullName(test));
  const phrases = words.flatMap((_, at) => [1, 2, 3, 4, 5].map((length) => words.slice(at, at + length).join('')));
  if (phrases.some((phrase) => phrase.length > 5 && spelled.has(phrase))) return true;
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
const filesThatLostSetUp = once(
  (diff: Diff) =>
    new Set(
      diff.files.filter(
        ({ before, after }) =>
          before.role === 'test' &&
          usesRemoved(
            diff,
            productLines(before)
              .filter((line) => !IMPORT.test(line) || after.text === '')
              .join('\n'),
            after,
          ),
      ),
    ),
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
  const { words, shrunk } = removedBy(diff);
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
