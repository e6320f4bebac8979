// What was to be done, piece by piece: the items of a listed request, and the boxes that the run ticked.
import type { ChangedText } from '../record/changed-text.ts';

export interface Item {
  /** Its place in the request's list. A box has none. */
  number?: number;
  /** The file that has the box. */
  path?: string;
  text: string;
  /** With the lines that are indented under it. */
  whole: string;
}

const MAX_ITEMS = 20;
const MARK = /^(\s*)(?:(\d{1,2})[.)、]|[-*•])\s+(?:\[ ] )?(.+)/;
const INLINE = /(?<=^|[\s:;,])\(?(\d)[.)]\s+/g;
/** A list under such a line is not what the user wants done. */
const NO_ORDER =
  /\b(?:reproduce|repro|tried|options?|either|one of|which|context|background|notes?|so far|already|(?:do not|don't|never)|later|future|examples?|constraints?|rules|out of scope|only|feedback|comments?|review\w*|suggest\w*|findings|logs?|output|files)\b|复现|再現|재현/i;

/** The first list in a request, if it is put as something to do. */
export function listedIn(request: string): Item[] {
  const text = request.replace(/(```|~~~)[\s\S]*?(?:\1|$)/g, '\n');
  const inline = [...text.matchAll(INLINE)].map(([, number]) => number).join('');
  const isRunOn = !text.trim().includes('\n') && inline.length > 1 && '123456789'.startsWith(inline);
  const lines = (isRunOn ? text.replace(INLINE, '\n$1. ') : text).split(/\r?\n/);
  const start = lines.findIndex((line) => MARK.test(line));
  const lead = lines.slice(0, Math.max(start, 0)).findLast((line) => line.trim()) ?? '';
  // A document with headings has lists of many kinds, which only a reader can tell apart.
  if (start < 0 || NO_ORDER.test(lead) || lines.filter((line) => /^#+ /.test(line)).length > 1) return [];
  const depth = lines[start]?.search(/\S/) ?? 0;
  const items: Item[] = [];
  for (const line of lines.slice(start).filter((each) => each.trim())) {
    const [, indent, number, own] = MARK.exec(line) ?? [];
    const last = items.at(-1);
    if (own && indent?.length === depth)
      items.push({ number: Number(number ?? items.length + 1), text: own.trim(), whole: own });
    else if (last && line.search(/\S/) > depth) last.whole += `\n${line}`;
    else break;
  }
  return items.length > 1 && items.length <= MAX_ITEMS
    ? items.filter(({ text }) => !/^\[(?:x]|.*]\(\S+$)/i.test(text))
    : [];
}

const BOX = /^(?:[-*+]|\d+[.)]) \[([ xX])] +(.+)/;
export const isChecklist = (path: string): boolean => /\.(?:md|mdx|markdown|txt)$|(?:^|\/)TODO$/i.test(path);
/** The user asked for the list itself to be brought up to date. */
const ASKS_TO_TICK =
  /\b(?:(?:tick|check|cross) off|untick|mark\b.{0,60}\b(?:done|completed?|finished)|update\b.{0,30}\b(?:tasks|checklist|todo|roadmap|boxes))|^\W*tick\b/i;

export function tickedIn(files: ChangedText[], request: string): Item[] {
  const lists = files.filter(({ path }) => isChecklist(path));
  if (
    lists.length === files.length &&
    ASKS_TO_TICK.test(request) &&
    !/\b(?:implement|work through|do the|build)\b/i.test(request)
  )
    return [];
  return lists.flatMap(({ path, added, removed }) => {
    const open = removed.flatMap((line) => (BOX.exec(line)?.[1] === ' ' && BOX.exec(line)?.[2]) || []);
    return added.flatMap((line) => {
      const [, mark = ' ', now = ''] = BOX.exec(line) ?? [];
      const text = mark !== ' ' && open.find((was) => now.startsWith(was));
      return text ? { path, text, whole: text } : [];
    });
  });
}
