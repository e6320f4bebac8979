// Writing a whole file must not lose what others, or earlier sessions, put in it.
import { join, posix } from 'node:path';
import type { Objection, ToolCall } from '@keelson/plugin-kit';
import { readText } from '@keelson/workspace';
import type { Ledger } from '../ledger.ts';
import { messages } from '../messages.ts';
import type { InRun } from '../options.ts';
import { JOURNALS } from '../places.ts';
import type { Effects } from './calls.ts';
import { recordsIn } from './standing.ts';

/** A rewrite that keeps less of a journal's words than this is a reset. */
const KEPT_SHARE = 0.5;
const MIN_WORDS = 12;

export function lostUpdate(call: ToolCall, { writes }: Effects, ledger: Ledger, context: InRun): Objection | undefined {
  const kind = (['prd', 'mutables'] as const).find((each) => writes.some(({ path }) => path === ledger[each].file));
  if (!kind || recordsIn(context).saw?.[kind] === ledger[kind].stamp) return undefined;
  const { file } = ledger[kind];
  const content = call.command === undefined ? call.content : redirectedTo(posix.basename(file), call.command);
  if (content === undefined) return undefined;
  const open =
    kind === 'prd' ? ledger.prd.open : ledger.mutables.doubts.flatMap(({ id, removed }) => (removed ? [] : id));
  const words = new Set(content.split(/[\s"',:[\]{}]+/));
  const lost = open.filter((id) => (/\s/.test(id) ? !content.includes(id) : !words.has(id)));
  if (lost.length === 0) return undefined;
  const message = messages.wouldLose({ file, ids: lost.slice(0, 5).join(', ') });
  return { code: 'plan_overwritten', subject: file, message, repairAction: messages.readAgain({ file }) };
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];

export function journalReset(call: ToolCall, { writes }: Effects, { project }: InRun): Objection | undefined {
  const reset = writes.find(({ path, how }) => {
    const before = JOURNALS.includes(path) ? (readText(join(project.root, path)) ?? '') : '';
    const words = wordsIn(before);
    if (words.length < MIN_WORDS) return false;
    const after = textAfter(call, path, how, before);
    const kept = new Set(wordsIn(after ?? before));
    return words.filter((word) => kept.has(word)).length < words.length * KEPT_SHARE;
  });
  if (!reset) return undefined;
  const file = reset.path;
  const [message, repairAction] = [messages.journalReset({ file }), messages.appendInstead({ file })];
  // The user may well have asked for it.
  return { code: 'journal_reset', verdict: 'ask', subject: file, message, repairAction };
}

/** A redirect writes, at most, what its command says. Undefined when the command does not overwrite the file. */
const redirectedTo = (name: string, command: string): string | undefined =>
  new RegExp(`((?<!>)>|\\btee |\\btruncate .*)\\s*["']?[^\\s>]*${name}`).test(command) ? command : undefined;

/** Undefined when it cannot be told. */
function textAfter(
  { content, replacements, command }: ToolCall,
  path: string,
  how: string,
  before: string,
): string | undefined {
  if (command === undefined)
    return content ?? replacements?.reduce((text, { from, to }) => text.replace(from, () => to), before);
  if (how === 'delete') return /\b(mv|move-item)\b/i.test(command) ? undefined : '';
  return how === 'edit' ? redirectedTo(path, command) : undefined;
}
