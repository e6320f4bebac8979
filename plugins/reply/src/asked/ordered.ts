// What a request in plain sentences orders by name: a function to be made, or a mention in the README or the changelog.
import type { Workspace } from '@keelson/plugin-kit';
import type { ChangedText } from '../record/changed-text.ts';
import { sentencesOf, unquoted } from '../said/sentences.ts';
import type { Item } from './items.ts';

const MAX_NAMES = 8;
/** Where an order can begin. "Do not add" and "if you add" are none. */
const ORDER = String.raw`(?:^|[,;:] |\b(?:and|then|also|please|can you|could you) )`;
/** After one of these, a name is a place or an example, and not the thing that is made. */
const AFTER_OBJECT =
  /[;:]|\. |\b(?:to|in|into|on|onto|for|of|from|at|as|by|with|without|that|which|so|like|similar|using|when|where|before|after|around|instead|next|beside|or|if|e\.g)\b|\band (?:[a-z]+ (?:it|them|the|an?)\b|use|call|remove|drop)|\b(?:tests?|docs?|comments?|calls?|imports?|dependenc\w+|packages?|librar\w+)\b/i;
const MAKES = new RegExp(`${ORDER}(?:add|implement|create|write|introduce|expose|export) (.*)`, 'gi');
const CALLED = /(?<![\w$])([A-Za-z_$][\w$]{2,})\(/g;
const CODE_NAME = String.raw`(?:\x60[A-Za-z_$][\w$]{2,}\x60|\b[A-Za-z][a-z\d]*(?:[A-Z][a-z\d]+|_[a-z\d]+)+\b)`;
const CODE_NAMES = `${CODE_NAME}(?:(?:,? and|,) (?:an? )?${CODE_NAME})*`;
/** A name that is not written as a call may be a product's, unless the request says what it is. */
const SAID_TO_BE_CODE = new RegExp(
  `(${CODE_NAMES}) (?:function|method)s?\\b|\\b(?:function|method)s?:? (?:called |named )?(${CODE_NAMES})`,
  'g',
);
const DOCUMENTS = new RegExp(
  `${ORDER}(?:update|(?:mention|document|describe|explain|note|list|add) [^,;.]{0,60}?(?:in|to)) (?:the )?(readme|changelog)(?:\\.md)?\\b(?!['’]s)`,
  'gi',
);
const OPTIONAL = /\b(?:if|maybe|perhaps|later|optional(?:ly)?|either|not|never)\b|n't\b/i;

/** Languages spell one name in several ways. */
const plainly = (text: string): string => text.toLowerCase().replaceAll('_', '');

/** Those that the files do not have, even after the change. */
export function orderedInVain(request: string, files: ChangedText[], workspace: Workspace): Item[] {
  const orders = sentencesOf(request).flatMap(({ text }) => (OPTIONAL.test(text) ? [] : unquoted(text)));
  const objects = orders.flatMap((order) => [...order.matchAll(MAKES)].map(([, rest = '']) => rest));
  const written = plainly(files.flatMap(({ path, added, heads }) => [path, ...added, ...heads]).join('\n'));
  const isWritten = (name: string): boolean => written.includes(plainly(name));
  const names = objects.flatMap((rest) => {
    const [object = ''] = rest
      .replaceAll('(s)', '')
      .replace(/\([^()]*\)/g, '()')
      .split(AFTER_OBJECT);
    const listed = [...object.matchAll(SAID_TO_BE_CODE)].flatMap(([, before, list = before]) => {
      const all = list?.match(/\b(?!and?\b)[\w$]{3,}/g) ?? [];
      // "A TypeScript function" names none. Beside one that was written, such a word does.
      return all.some(isWritten) ? all : all.filter((name) => /^[a-z_$]/.test(name));
    });
    return [...[...object.matchAll(CALLED)].map(([, name = '']) => name), ...listed];
  });
  const isThere = (name: string): boolean =>
    workspace.git(['grep', '-I', '-i', '-l', '-w', '-F', '--untracked', '-e', name], { accept: [0, 1] }).length > 0;
  const missing = [...new Set(names)]
    .slice(0, MAX_NAMES)
    .filter((name) => !isWritten(name) && !isThere(name))
    .map((name) => `${name}()`);
  const pages = orders.flatMap((order) => [...order.matchAll(DOCUMENTS)].map(([, page = '']) => page));
  // A changelog may be kept in pieces, and a README made from other files.
  const hasDocs = files.some(({ path }) => /\.(?:mdx?|rst|adoc|txt)$|readme|change|news|history/i.test(path));
  return [...missing, ...(hasDocs ? [] : new Set(pages))].map((text) => ({ text, whole: text }));
}
