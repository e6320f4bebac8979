// One Markdown file, as the protocol sees it.
import { posix } from 'node:path';
import { sha256 } from '@keelson/workspace';
import { listOf, splitFrontmatter } from '@keelson/workspace/frontmatter';
import { type LibraryName, META_PROMPT, PIN } from './places.ts';

export type Kind = 'rule' | 'workflow' | 'context';

/** What a file's place says about it. */
export interface Place {
  /** Its path in a library or, for a file in place, in the project. */
  id: string;
  source: LibraryName | 'in-place';
  group?: string;
  /** The project folder that it holds for, and that its globs start from. */
  folder?: string;
  /** It holds without saying so, as `AGENTS.md` does. */
  standing?: boolean;
  /** The hosts that load it by themselves. */
  hosts?: string[];
}

export interface Resource extends Place {
  kind: Kind;
  name: string;
  description: string;
  text: string;
  /** Without the frontmatter. */
  body: string;
  hash: string;
  globs: string[];
  /** `always`: at a session's start. `paths`: when a file of its own is touched. `request`: when asked for. */
  applies: 'always' | 'paths' | 'request';
  /** The lines of its machine check, read only by Review. */
  check?: string[];
}

const MAX_DESCRIPTION = 200;
const EVERYTHING = /^(\*\*\/)?\*\*?(\.\*)?$/;

/** Git may change line ends on checkout, which changes no rule. */
export const normal = (text: string): string => text.replace(/\r\n?/g, '\n');

const hashOf = (text: string): string => `sha256:${sha256(normal(text))}`;

export function kindAt(id: string): Kind {
  return /^workflows?\//i.test(id) ? 'workflow' : /^context\//i.test(id) ? 'context' : 'rule';
}

export function resourceOf(written: string, place: Place): Resource {
  const text = normal(written);
  const document = splitFrontmatter(text);
  // A file may also just begin with a horizontal rule.
  const hasFields = !document.unclosed && document.written.size > 0;
  const body = (hasFields ? document.body : text).trim();
  const field = (name: string): string => (hasFields && document.fields.get(name)) || '';
  const globs = hasFields ? ['paths', 'globs'].flatMap((name) => listOf(document.written.get(name))) : [];
  const kind = place.source === 'in-place' ? 'rule' : kindAt(place.id);
  const always = [field('always'), field('alwaysapply')].some((value) => /^(true|yes)$/i.test(value));
  const resource = { ...place, kind, text, body, globs };
  return {
    ...resource,
    name: posix.basename(place.id).replace(/\.mdc?$/i, ''),
    description: (field('description') || firstWords(body)).slice(0, MAX_DESCRIPTION),
    hash: hashOf(text),
    // A library's rule that says nothing of when it holds, holds always.
    applies: appliesOf(resource, always || (!hasFields && place.source !== 'in-place')),
    check: hasFields ? document.written.get('check') : undefined,
  };
}

function appliesOf({ id, kind, globs, folder, standing }: Place & Pick<Resource, 'kind' | 'globs'>, always: boolean) {
  if (id === PIN || id === META_PROMPT) return 'always';
  if (kind !== 'rule') return 'request';
  if (always || (standing && globs.length === 0)) return folder ? 'paths' : 'always';
  return globs.length > 0 ? 'paths' : 'request';
}

const firstWords = (body: string): string => /^[#>*\s-]*([^\s<#].*)/m.exec(body)?.[1]?.trim() ?? '';

/** Its globs leave some file out, so touching one says something. */
export const isNarrow = ({ globs, folder }: Resource): boolean =>
  !!folder || (globs.length > 0 && !globs.some((glob) => EVERYTHING.test(glob)));
