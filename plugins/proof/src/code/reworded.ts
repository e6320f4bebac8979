// Tells a change to comments and white space from one to types, data or settings, which may well be a fix.
import type { Claim } from '@keelson/contracts/proof';
import { grammarOf, type Node, parseText } from '@keelson/syntax';
import { fileKind, isSource } from '@keelson/workspace';
import { BESIDE_THE_PRODUCT, MAX_PARSED_CHARS, withoutRemarks } from './subjects.ts';

/** A comment that a compiler, a bundler or the system acts on. */
const DIRECTIVE = /^(?:#!|\/\/go:|\/\/\/ *<|\/\/ \+build|#.*coding[:=])|@jsx|__PURE__|webpack\w+:|@vite-/;

/** The source files of the change, if it only rewords them. Docs and new tests may come with it. */
export async function onlyReworded({ changes, tests, workspace }: Claim): Promise<string[] | undefined> {
  const adds = (path: string): boolean =>
    tests.some((test) => test.path === path && test.change === 'added') &&
    !tests.some((test) => test.path === path && test.change === 'edited');
  const rest = changes.filter(({ path }) => fileKind(path) !== 'docs' && !(fileKind(path) === 'test' && adds(path)));
  if (!rest.every(({ path, status }) => status === 'modified' && isSource(path) && !BESIDE_THE_PRODUCT.test(path)))
    return undefined;
  const texts = workspace.texts(rest.flatMap(({ before = '', after = '' }) => [before, after]));
  for (const { path, before = '', after = '' } of rest) {
    const [was = '', is = ''] = [texts.get(before), texts.get(after)];
    // With the same text, it is the file's mode that changed.
    if (was === is || (await codeOf(path, was)) !== (await codeOf(path, is))) return undefined;
  }
  return rest.map(({ path }) => path);
}

async function codeOf(path: string, text: string): Promise<string> {
  const grammar = text.length > MAX_PARSED_CHARS ? undefined : grammarOf(path);
  if (!grammar) return withoutRemarks(text);
  const read = (node: Node): string => {
    if (/comment$/.test(node.type)) return DIRECTIVE.test(node.text) ? node.text : '';
    // Formatters add and remove these.
    if (/^[,;]$/.test(node.type)) return '';
    const isDocstring = node.type === 'expression_statement' && node.firstNamedChild?.type === 'string';
    if (isDocstring && grammar === 'python') return '';
    return node.childCount === 0 || /string/.test(node.type) ? node.text : node.children.map(read).join('');
  };
  return read(await parseText(grammar, text));
}
