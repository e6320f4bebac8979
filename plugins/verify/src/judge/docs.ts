// Whether a check can read the documentation that changed. One that cannot need not run for it.
import { posix } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { anyOf, lineOf } from '@keelson/shell/checks';
import { familyOf, filesMentioning } from '@keelson/workspace';
import { stepsOf } from '../script/steps.ts';

/** Programs that take in every file, or are made for documentation. */
const READS_PROSE = anyOf(
  'prettier|dprint|oxfmt|deno fmt|pre-commit|prek|codespell|cspell|typos|vale|alex|textlint|editorconfig-checker',
  'markdownlint\\S*|mdformat|remark|doc8|rstcheck|sphinx\\S*|mkdocs|mdbook|vitepress|docusaurus',
);

export function mayRead(command: string, docs: string[], workspace: Workspace): boolean {
  const steps = stepsOf(command, workspace.root);
  const extensions = [...new Set(docs.map((path) => posix.extname(path)).filter(Boolean))];
  const names = docs.map((path) => posix.basename(path));
  const isFor = (word: string): boolean => [...names, ...extensions].some((part) => word.includes(part));
  // `prettier --check "src/**/*.ts"` is told which files to read.
  const isToldOtherwise = (words: string[]): boolean => {
    const given = words.slice(1).filter((word) => !word.startsWith('-'));
    return (
      given.length > 0 &&
      given.every((word) => /\*\.[\w{]/.test(word) && !extensions.some((end) => word.includes(end.slice(1))))
    );
  };
  if (steps.some(({ words }) => words.some(isFor) || (READS_PROSE.test(lineOf(words)) && !isToldOtherwise(words))))
    return true;
  if (!steps.some(({ role }) => role === 'tests' || role === 'other')) return false;
  // Code reads a file by its name in quotes, or by a pattern.
  const clues = [
    ...names.flatMap((name) => [`${name}'`, `${name}"`, `embed ${name}`]),
    ...extensions.flatMap((end) => [`*${end}`, `'${end}'`, `"${end}"`]),
  ];
  const readers = filesMentioning(workspace, clues, { anywhere: true });
  return readers.some((path) => familyOf(path) && !/(?:^|\/)(?:setup\.py|conf\.py|[^/]*\.config\.\w+)$/.test(path));
}
