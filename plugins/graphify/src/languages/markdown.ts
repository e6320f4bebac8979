// Markdown has no grammar among those shipped, and headings and links need none.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { emptyOutline, type Outline } from '../read/outline.ts';
import { besideImporter } from './folders.ts';

const FENCE = /^\s*(```+|~~~+)/;
const HEADING = /^#{1,6}\s+(\S.{0,99})/;
/** An inline link, a link's definition, or a path in backticks. */
const TARGET =
  /\]\(\s*(?:<([^>]{1,300})>|([^\s)]{1,300}))|^\s{0,3}\[[^\]]+\]:\s*<?([^\s>]+)|`([\w@./-]{1,200}\.\w+)(?::\d+)?`/g;

export function markdownOutline(text: string): Outline {
  const outline = emptyOutline(markdown.name);
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && seen.add(key).has(key);
  let fence: string | undefined;
  for (const [at, row] of text.split('\n').entries()) {
    const mark = FENCE.exec(row)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (mark || fence) continue;
    // A dot would make it a member of something.
    const name = HEADING.exec(row)?.[1]?.replace(/[`*#]/g, '').replaceAll('.', ' ').trim();
    if (name && isNew(`#${name}`)) outline.definitions.push({ name, kind: 'section', line: at + 1 });
    for (const [, bracketed, inline, defined, mentioned] of row.matchAll(TARGET)) {
      const module = mentioned ? `\`${mentioned}` : (bracketed ?? inline ?? defined)?.replace(/[#?].*/, '');
      if (module && !/^(\w+:|\/\/)/.test(module) && isNew(module)) outline.imports.push({ module, line: at + 1 });
    }
  }
  return outline;
}

export const markdown: GraphLanguage = {
  name: 'markdown',
  syntaxes: [{ extensions: ['md', 'mdx', 'markdown'], grammar: '', query: '' }],
  names: 'exported',
  resolver: (layout) => (module, importer) => {
    if (module.startsWith('`')) {
      const path = module.slice(1);
      const found = besideImporter(layout, path, importer) ?? besideImporter(layout, path, '.');
      return found && { ...found, confidence: 'INFERRED' };
    }
    const path = module.replaceAll('%20', ' ');
    return ['', '.md', '/README.md', '/index.md']
      .map((ending) => besideImporter(layout, path + ending, path.startsWith('/') ? '.' : importer))
      .find(Boolean);
  },
};
