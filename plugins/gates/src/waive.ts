// The user's two ways to pass one rule: a command in their terminal, or the same words as a prompt.
import { type Contribution, defineOperation, KeelsonError, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import type { Gates, Options } from './options.ts';

/** Only at the start of a prompt, so that a pasted log grants nothing. */
const TYPED = /^\s*([`"]?)\/?keelson waive\b(.*)/i;
/** How a reason begins. Without one of these, the command may only be the subject of a sentence about it. */
const REASON = /^(?::|[-–—]+(?:reason\b)?|,? ?(?=(?:because|since|it|this|that|these|they|i|we|my|please)\b))\s*(.+)/i;

const ONE_WORD_RULES = ['unread', 'destructive', 'protected', 'unfinished', 'secret', 'stub'];

export function waiverInPrompt(text: string, { run }: Gates): Contribution | undefined {
  const [, quote = '', line] = TYPED.exec(text.slice(0, 500)) ?? [];
  if (line === undefined) return undefined;
  const [before] = run.earlier();
  const { block, ruling } = run.state.lastBlock ?? before?.lastBlock ?? {};
  const last = block?.code;
  const words = line.replace(new RegExp(`${quote}[.!\\s]*$`), '').trim();
  const [word = ''] = /^\w+(?:[.-]\w+)*/.exec(words) ?? [];
  const namesRule = word.includes('_') || word === last || ONE_WORD_RULES.includes(word);
  const [code, rest] = namesRule ? [word, words.slice(word.length).trim()] : [last, words];
  const reason = REASON.exec(rest)?.[1];
  const isOrder = !/[?？]/.test(text) && (rest === '' || (reason !== undefined && !quote));
  if (!code || !isOrder) return { notices: [messages.notWaived()] };
  // Where a host cannot ask, this is the user's yes to one command, and not to every one of its kind.
  const subject = !namesRule && ruling === 'ask' ? block?.subject : undefined;
  return {
    waivers: [{ code, subject, reason: reason || textOf(messages.noReason()) }],
    context: [messages.waivedInPrompt({ code })],
    notices: [messages.waived({ code, run: run.state.id })],
  };
}

const input = () =>
  z.object({
    code: z.optional(z.string()).check(z.describe("the rule; the default is that of the run's last block")),
    subject: z.optional(z.string()).check(z.describe('only for this file or command')),
    reason: z.optional(z.string()).check(z.describe('kept in the record')),
    run: z.optional(z.string()).check(z.describe("the run's id; the default is the open one")),
  });

export const waive = defineOperation<
  z.infer<ReturnType<typeof input>>,
  { run: string; code: string; subject?: string },
  Options
>({
  name: 'waive',
  summary: 'Let the agent pass one rule for the rest of a run',
  caller: 'user',
  input,
  args: ['code', 'subject'],
  async run({ code: named, subject, reason = textOf(messages.noReason()), run: id }, { runs }) {
    const run = id ? runs.get(id) : runs.current();
    if (!run) throw new KeelsonError(messages.noRun());
    const code = named ?? run.state.lastBlock?.block.code;
    if (!code) throw new KeelsonError(messages.nothingToWaive({ run: run.state.id }));
    await run.contribute({ waivers: [{ code, subject, reason }] });
    return { run: run.state.id, code, subject };
  },
  present: (waived) => textOf(messages.waived(waived)),
});
