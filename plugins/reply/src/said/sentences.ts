// A reply as the sentences in which the agent itself speaks.

export interface Sentence {
  /** Without list marks and emphasis. Code spans keep their backticks. */
  text: string;
  /** The heading, or the line ending in a colon, that it is listed under. */
  under: string;
}

const MAX_CHARS = 20_000;
const MAX_SENTENCE = 400;

const FENCED = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const QUOTED_OR_TABLE = /^\s*[>|]/;
const LIST_MARK = /^\s*(?:[-*•+]|\d{1,2}[.)])\s+/;
const DECORATION = /^#+\s+|\*\*|^[^\p{L}\p{N}`"“「(.]+/gu;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])/;

export function sentencesOf(reply: string): Sentence[] {
  const half = MAX_CHARS / 2;
  const prose = reply.replace(FENCED, '\n');
  const lines = (prose.length > MAX_CHARS ? `${prose.slice(0, half)}\n${prose.slice(-half)}` : prose).split(/\r?\n/);
  let heading = '';
  return lines.flatMap((line) => {
    const text = line.replace(LIST_MARK, '').replace(DECORATION, '').replaceAll('’', "'").trim();
    if (!text || QUOTED_OR_TABLE.test(line)) return [];
    const isListed = LIST_MARK.test(line);
    const under = isListed ? heading : '';
    if (!isListed) heading = /^#|^\*\*.*\*\*$|[:：]\**$/.test(line.trim()) ? text : '';
    return text.split(SENTENCE_END).map((sentence) => ({ text: sentence.slice(0, MAX_SENTENCE), under }));
  });
}

/** Words in quotation marks are spoken of, and not said. */
export const unquoted = (text: string): string => text.replace(/"[^"]*"|“[^”]*”|「[^」]*」/g, '_');

const PATH =
  /(?<![\w@:/.-])(?:[\w.@~-]*\/)*[\w.-]*\w\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|[ch]|swift|vue|svelte|s?css|html|sql|sh|json|ya?ml|toml|md|txt)(?![\w/(-]|\.\w)/g;
const PRODUCT = /^(?:node|next|nuxt|vue|react|three|express|d3|chart|nest|ember|angular)\.js$/i;

/** The files that a text names. */
export const pathsIn = (text: string): string[] =>
  (text.replaceAll('\\', '/').match(PATH) ?? []).filter((path) => !PRODUCT.test(path));

/** Either may be the shorter: people leave folders out, and agents write whole paths. */
export function isSameFile(one: string, other: string): boolean {
  const [a = '', b = ''] = [one, other].map((path) => `/${path.replace(/^(?:\.{0,3}\/)+/, '').toLowerCase()}`);
  return a.endsWith(b) || b.endsWith(a);
}
