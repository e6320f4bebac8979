// Hosts keep their own copies of the same instructions. A change to one should reach the others.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@keelson/workspace';

/** Each row is one thing in the places of several hosts. `*` is its name. */
const COPIES = [
  ['CLAUDE.md', 'AGENTS.md'],
  ['.claude/skills/*', '.agents/skills/*', '.cursor/skills/*'],
  ['.claude/agents/*.md', '.codex/agents/*.toml', '.cursor/agents/*.md'],
  ['.claude/commands/*', '.codex/commands/*', '.cursor/commands/*'],
];

/** Where the other hosts would keep this file. Empty for a file that is no host's. */
export function counterpartsOf(path: string): string[] {
  for (const row of COPIES) {
    for (const place of row) {
      const [start = '', end] = place.split('*');
      if (end === undefined ? path !== place : !(path.startsWith(start) && path.endsWith(end))) continue;
      const name = path.slice(start.length, path.length - (end?.length ?? 0));
      return row.filter((other) => other !== place).map((other) => other.replace('*', () => name));
    }
  }
  return [];
}

/** A link to the other file, or an `@` import of it, is no copy. */
function follows(root: string, one: string, other: string): boolean {
  const imports = (from: string, to: string): boolean => readText(join(root, from))?.includes(`@${to}`) === true;
  const isLink = existsSync(join(root, one)) && realpathSync(join(root, one)) === realpathSync(join(root, other));
  return isLink || imports(one, other) || imports(other, one);
}

/** The project's other copies of the changed files: those that changed too, and those that did not. */
export function copiesOf(changed: string[], root: string): { inStep: string[]; behind: string[] } {
  const copies = changed.flatMap((path) =>
    counterpartsOf(path).filter((other) => existsSync(join(root, other)) && !follows(root, path, other)),
  );
  const distinct = [...new Set(copies)];
  return {
    inStep: distinct.filter((path) => changed.includes(path)),
    behind: distinct.filter((path) => !changed.includes(path)),
  };
}
