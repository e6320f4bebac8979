// The tests that a file declares, and which of them a change adds or edits. A test runs up to the next one.
import type { DeclaredTest } from '@keelson/contracts/proof';
import type { Change, Workspace } from '@keelson/plugin-kit';
import { familyOf, isTestProgram, splitInlineTests } from '@keelson/workspace';

const TITLE = String.raw`\s*\(?\s*(?:(?<quote>['"\x60])(?<name>(?:\\.|(?!\k<quote>)[^\n])*)\k<quote>\s*[,)d{])?`;

const DECLARATIONS: Record<string, RegExp> = {
  js: new RegExp(
    String.raw`^[ \t]*(?:await |void )?(?:Deno\.|t\.)?x?(?:test|it|specify)(?!\.(?:describe|step|before|after|use|extend|set|slow|info))(?:\.\w+)*(?=\s*[(\x60])${TITLE}`,
    'gm',
  ),
  py: /^(?:[ \t]*@.*\n(?:(?![ \t]*(?:async +)?def |[ \t]*@|class ).+\n)*)*(?<indent>[ \t]*)(?:async +)?def (?<name>test\w*)\(/gm,
  go: /^func (?<name>(?:Test(?!Main\b)|Fuzz)\w*)\(/gm,
  rs: /^[ \t]*#\[(?:\w+::)?test\b[^\n]*?\]\s*(?:#\[.*\]\s*)*(?:pub )?(?:async )?fn (?<name>\w+)/gm,
  jvm: /^[ \t]*@(?:Parameterized)?Test\b[^{]*?(?:void|fun) +(?<name>\w+)/gm,
  rb: new RegExp(String.raw`^[ \t]*(?:it|specify|test)(?=[ (]['"])${TITLE}`, 'gm'),
  php: /^[ \t]*public function (?<name>test\w+)/gm,
};
const MAX_FILES = 200;
const MAX_CHARS = 2_000_000;

/** Layout and quoting do not make a test new. */
const essence = (text: string): string => text.replace(/[\s'"`;,]/g, '');
const withoutImports = (text: string): string =>
  text.replace(
    /^(?:import\b[^;'"]*['"].*|(?:from \S+ )?import \([^)]*\)|(?:from \S+ )?import .*|\s*use .*|.*\brequire\(.*)$/gm,
    '',
  );

type Declared = Omit<DeclaredTest, 'change'> & { start: number };

export function testsIn(path: string, text: string): Declared[] {
  const pattern = DECLARATIONS[familyOf(path) ?? ''];
  if (!pattern || text.length > MAX_CHARS) return [];
  const matches = [...text.matchAll(pattern)].filter((match) => !path.endsWith('.py') || isCollected(match, text));
  let [line, counted] = [1, 0];
  return matches.map(({ index, groups: { name, quote } = {} }, at) => {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    const isFixed = name !== undefined && !(quote === '`' && name.includes('${'));
    return {
      path,
      line,
      start: index,
      text: text.slice(index, matches[at + 1]?.index),
      ...(isFixed && { name: name.replace(/\\(.)/g, '$1') }),
    };
  });
}

/** A fixture is no test, nor is a function inside another. */
function isCollected({ 0: head, index, groups }: RegExpExecArray, text: string): boolean {
  if (/@(?:\w+\.)*fixture\b/.test(head)) return false;
  const depth = groups?.indent?.length ?? 0;
  if (depth === 0) return true;
  const outer = new RegExp(`^[ \\t]{0,${depth - 1}}(?:class|(?:async +)?def) `);
  return (
    text
      .slice(0, index)
      .split('\n')
      .findLast((line) => outer.test(line))
      ?.includes('class ') ?? false
  );
}

export const holdsTests = ({ path }: Pick<Change, 'path'>): boolean => isTestProgram(path) || path.endsWith('.rs');

export function declaredTests(changes: Change[], workspace: Workspace): DeclaredTest[] {
  const files = changes.filter(holdsTests).slice(0, MAX_FILES);
  const texts = workspace.texts(files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
  const textOf = (blob?: string): string => (blob && texts.get(blob)?.replaceAll('\r\n', '\n')) || '';
  // Over the whole change, so that a test that only moved is not new.
  const old = files.flatMap(({ path, before }) => testsIn(path, textOf(before)));
  const [oldNames, oldTexts] = [new Set(old.map(({ name }) => name)), old.map(({ text }) => essence(text))];
  return files.flatMap(({ path, before, after }) => {
    const tests = testsIn(path, textOf(after)).map(({ start: _, ...test }): DeclaredTest => {
      // The last test of a file or a group also holds the brackets that close them.
      const own = essence(test.text).replace(/[)}]+$/, '');
      const isKept = oldTexts.some(
        (text) => text.replace(/[)}]+$/, '') === own || (own.startsWith(text) && isOpening(own.slice(text.length))),
      );
      return {
        ...test,
        change: isKept ? 'none' : oldNames.has(test.name) && test.name !== undefined ? 'edited' : 'added',
      };
    });
    // A table or a helper above the tests belongs to all of them.
    const headOf = (text: string): string => {
      const own = isTestProgram(path) ? text : splitInlineTests(path, text).tests;
      return essence(withoutImports(own.slice(0, testsIn(path, own)[0]?.start)));
    };
    const isSharedEdit =
      before && tests.every(({ change }) => change === 'none') && headOf(textOf(before)) !== headOf(textOf(after));
    return isSharedEdit ? tests.map((test): DeclaredTest => ({ ...test, change: 'edited' })) : tests;
  });
}

/** What follows an unchanged test when a group, a helper or a comment is put after it. */
const isOpening = (rest: string): boolean =>
  /^(?:describe|suite|context|class|func|def|const|type|\/[/*]|#|@|$)/.test(rest);

/** A runner's name for a test, without its file, its groups and its parameters. */
export function ownName(failure: string): string {
  if (/\.py::/.test(failure)) return failure.replace(/\[.*/s, '').split('::').at(-1) ?? failure;
  if (/^(?:Test|Fuzz|Example)\w*(?:\/\S*)?$/.test(failure)) return failure.replace(/\/.*/, '');
  return (failure.split(/ [>›] |(?<=^[\w:]+)::/).at(-1) ?? failure).replace(/\\([#\\])/g, '$1');
}
