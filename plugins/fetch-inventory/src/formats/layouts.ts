// How a folder holds its capabilities.

import { posix } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { stringOf } from '@keelson/plugin-kit/host';
import { splitFrontmatter } from '@keelson/workspace/frontmatter';
import type { Entry, Kind } from '../entry.ts';
import { messages } from '../messages.ts';
import { toml } from './syntax.ts';

export interface Layout {
  kind: Kind;
  /** Each file with such a name is one capability. */
  files?: RegExp;
  /** A folder that has such a file is one capability, and is searched no further. */
  marker?: RegExp;
  /** `files` are programs, so their text describes nothing. */
  opaque?: boolean;
}

export const AGENTS: Layout = { kind: 'agent', files: /^(?!readme\.).+\.(?:md|mdc|toml)$/i };
export const COMMANDS: Layout = { kind: 'command', files: /^(?!readme\.).+\.md$/i };
export const PROMPTS: Layout = { kind: 'prompt', files: /^(?!readme\.).+\.md$/i };
export const RULES: Layout = { kind: 'rule', files: /^(?!readme\.).+\.(?:mdc?|rules)$/i };
export const SKILLS: Layout = { kind: 'skill', marker: /^skill\.md$/i };
export const WORKSPACES: Layout = { kind: 'agent', marker: /^(?:agents|soul)\.md$/i };
const PROGRAMS = /^[^.]+$|\.(?:sh|bash|zsh|ps1|cmd|bat|py|rb|[cm]?[jt]s)$/i;
export const HOOKS: Layout = { kind: 'hook', files: PROGRAMS, marker: /^hook\.md$/i, opaque: true };
export const WORKFLOWS: Layout = { kind: 'command', files: /\.[cm]?js$/i, opaque: true };
export const SCRIPTS: Layout = { kind: 'script', files: PROGRAMS, opaque: true };

export const declares = ({ files, marker }: Layout, fileName: string): boolean =>
  files?.test(fileName) || marker?.test(fileName) || false;

export interface Member {
  /** From the source's folder, with `/`. */
  inside: string;
  /** As messages show it. */
  shown: string;
  /** Called only when the text matters. `whole` is false when it is only the start of a long file. */
  read(): { text: string; whole: boolean };
}

export async function entryOf(layout: Layout, { inside, shown, read }: Member): Promise<Entry> {
  const { kind } = layout;
  const isMarker = layout.marker?.test(posix.basename(inside));
  if (layout.opaque && !isMarker) return { kind, name: kind === 'command' ? inside.replace(/\.\w+$/, '') : inside };

  const { text, whole } = read();
  if (text.includes('\0')) throw new KeelsonError(messages.notText({ file: shown }));
  const stem = isMarker ? posix.basename(posix.dirname(shown)) : inside.replace(/\.\w+$/, '').replaceAll('/', ':');
  if (/\.toml$/i.test(inside)) {
    const { name, description } = await toml(text, shown);
    return { kind, name: stringOf(name) || stem, description: stringOf(description) };
  }
  const { fields, body, unclosed } = splitFrontmatter(text);
  if (unclosed && whole) throw new KeelsonError(messages.unclosed({ file: shown }));
  // A command is called by its file's name, whatever its frontmatter says.
  const named = kind === 'agent' || isMarker ? fields.get('name') : undefined;
  const description = [fields.get('description') || openingOf(body), fields.get('when_to_use')].filter(Boolean);
  return { kind, name: named || stem, description: description.join(' ') };
}

/** The title and first line of a definition that has no description. */
function openingOf(body: string): string | undefined {
  const [first = '', second = ''] = body.trimStart().split(/\n\s*/, 2);
  if (!first.startsWith('#')) return /^[`<]/.test(first) ? undefined : first;
  return [first.replace(/^#+\s*/, ''), ...(/^[^#`<]/.test(second) ? [second] : [])].join('. ');
}
