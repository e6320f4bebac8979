// The lines that a change adds and removes, with the definitions that they stand in.
import type { Change, Workspace } from '@keelson/plugin-kit';
import { isToolMade } from '@keelson/workspace';

export interface ChangedText {
  path: string;
  /** Without their indentation. */
  added: string[];
  removed: string[];
  /** The less indented lines above those, such as a function's first. */
  heads: string[];
}

const MAX_FILES = 300;
const MAX_CHARS = 1_000_000;

/** A file that is too large, or one too many, has only its path. */
export function changedTexts(workspace: Workspace, changes: Change[]): ChangedText[] {
  const read = changes.filter(({ path }) => !isToolMade(path)).slice(0, MAX_FILES);
  const texts = workspace.texts(read.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
  return changes.map(({ path, before = '', after = '' }) => {
    const [old = '', now = ''] = [texts.get(before), texts.get(after)];
    return old.length + now.length > MAX_CHARS ? compare(path, '', '') : compare(path, old, now);
  });
}

export function compare(path: string, before: string, after: string): ChangedText {
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  return { path, added: come.lines, removed: gone.lines, heads: [...new Set([...gone.heads, ...come.heads])] };
}

function onlyIn(text: string, other: string): { lines: string[]; heads: string[] } {
  const spare = new Map<string, number>();
  for (const line of other.split('\n')) spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1);
  const found = { lines: [] as string[], heads: [] as string[] };
  const open: { depth: number; line: string }[] = [];
  for (const whole of text.split('\n')) {
    const [line, depth] = [whole.trim(), whole.search(/\S/)];
    // A bracket that closes a list of parameters does not close the function.
    if (!line || /^[)\]]\W*$/.test(line)) continue;
    while ((open.at(-1)?.depth ?? -1) >= depth && !line.startsWith(')')) open.pop();
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    if (left <= 0) {
      found.lines.push(line);
      found.heads.push(...open.map((head) => head.line));
    }
    open.push({ depth, line });
  }
  return found;
}
