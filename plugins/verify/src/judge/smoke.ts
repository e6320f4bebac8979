import { type Evidence, textOf, type Workspace } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';
import { messages } from '../messages.ts';

/** Markdown gives trailing spaces a meaning, so only conflict markers are looked for. */
const NO_WHITESPACE_RULES = 'core.whitespace=-blank-at-eol,-blank-at-eof,-space-before-tab';

/** The smoke path, for wording changes. It runs no project code, so a hook can take it too. */
export function smokeTest(workspace: Workspace, base: string, tree: string): Evidence {
  const started = performance.now();
  const args = ['-c', NO_WHITESPACE_RULES, 'diff-tree', '-r', '--check', base, tree];
  const output = workspace.git(args, { accept: [0, 2] }).toString();
  // A row of seven equals signs also underlines a heading, so one marker alone is no conflict.
  const markers = output.split('\n').filter((line) => line.endsWith('leftover conflict marker'));
  const conflicts = markers.length > 0 && hasOpeningMarker(workspace, base, tree);
  return {
    command: 'git diff --check',
    passed: !conflicts,
    outcome: conflicts ? 'failed' : 'passed',
    exitCode: conflicts ? 2 : 0,
    grade: 'smoke',
    durationMs: Math.round(performance.now() - started),
    outputDigest: `sha256:${sha256(output)}`,
    tree,
    ...(conflicts && {
      blamed: true,
      reason: textOf(messages.exited({ status: 2 })),
      excerpt: markers.slice(0, 20).join('\n'),
    }),
  };
}

const hasOpeningMarker = (workspace: Workspace, base: string, tree: string): boolean =>
  /^\+<{7} /m.test(workspace.patch(base, tree).toString());
