import type { Evidence } from '@keelson/contracts/verify';
import { textOf, type Workspace } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';
import { messages } from '../messages.ts';

/** Markdown gives trailing spaces a meaning, so only conflict markers are looked for. */
const NO_WHITESPACE_RULES = 'core.whitespace=-blank-at-eol,-blank-at-eof,-space-before-tab';
const FENCED = /^(```|~~~)[\s\S]*?^\1/gm;

/** The smoke path, for wording changes. It runs no project code, so a hook can take it too. */
export function smokeTest(workspace: Workspace, base: string, tree: string, paths: string[]): Evidence {
  const started = performance.now();
  const args = ['-c', NO_WHITESPACE_RULES, 'diff-tree', '-r', '--check', base, tree];
  const output = workspace.git(args, { accept: [0, 2] }).toString();
  const marked = paths.filter((path) => `\n${output}`.includes(`\n${path}:`));
  // Git also reports a heading underlined with seven equals signs, and a conflict that a page only quotes.
  const conflicted = marked.filter((path) =>
    /^<{7} /m.test(workspace.text(`${tree}:${path}`)?.replace(FENCED, '') ?? ''),
  );
  const passed = conflicted.length === 0;
  return {
    ...{ command: 'git diff --check', passed, tree, grade: 'smoke' },
    outcome: passed ? 'passed' : 'failed',
    exitCode: output ? 2 : 0,
    durationMs: Math.round(performance.now() - started),
    outputDigest: `sha256:${sha256(output)}`,
    ...(!passed && { blamed: true, reason: textOf(messages.conflictMarkers()), excerpt: conflicted.join('\n') }),
  };
}
