// The patch format of Codex's `apply_patch`, which OpenClaw and Cursor use too.
import { resolve } from 'node:path';
import type { EditedFile } from '@keelson/protocol';

const HEADER = /^\*\*\* (Add File|Delete File|Update File|Move to): (.+)$/s;

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  lines: string[];
}

/** More lenient than any host: a patch that the host refuses changes nothing, but one misread would pass the gates. */
export function parsePatch(patch: string, cwd: string): EditedFile[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const open = sections.at(-1);
    // In an update, a leading space marks a line of the file, which may itself look like a header.
    const marker = open?.verb === 'Update File' ? line.trimEnd() : line.trim();
    const [, verb, name] = HEADER.exec(marker) ?? [];
    if (verb === undefined || name === undefined) {
      if (!marker.startsWith('*** End ')) open?.lines.push(line);
      else if (marker === '*** End Patch') sections.push({ verb: '', path: '', lines: [] });
    } else if (verb !== 'Move to') sections.push({ verb, path: resolve(cwd, name), lines: [] });
    else if (open) open.movedTo = resolve(cwd, name);
  }
  return sections.flatMap(editsOf);
}

function editsOf({ verb, path, movedTo = path, lines }: Section): EditedFile[] {
  if (verb === 'Delete File') return [{ path, removed: true }];
  if (verb === 'Add File') return [{ path, content: lines.map((line) => `${line.slice(1)}\n`).join('') }];
  if (verb !== 'Update File') return [];
  const replacements = replacementsIn(lines);
  if (movedTo === path) return [{ path, replacements }];
  return [
    { path, removed: true },
    { path: movedTo, from: path, replacements },
  ];
}

function replacementsIn(lines: string[]): NonNullable<EditedFile['replacements']> {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  const without = (hunk: string[], sign: string): string =>
    hunk.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n');
  return hunks.filter((hunk) => hunk.length > 0).map((hunk) => ({ from: without(hunk, '+'), to: without(hunk, '-') }));
}
