// The two places where a session shows the user's answer: the host's question tool, and their next prompt.

import { choicesOf } from '@keelson/contracts/choices';
import type { AskedChoice } from '@keelson/contracts/kernel';
import type { ActionOf, Contribution, RunContext, Text, ToolCall } from '@keelson/plugin-kit';
import type { ChoiceAnswer } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { messages } from './messages.ts';
import { type Put, putOf } from './records.ts';
import { optionNamed, plain } from './wording.ts';

type Reply = NonNullable<ToolCall['answers']>[number];

const MAX_WORDS = 2_000;
/** Only at the start of a prompt, so that a pasted log decides nothing. */
const TYPED = /^\s*[`/]?keelson decide +([^`\n]+)/i;

const ownWords = (text: string): string => redact(text.slice(0, MAX_WORDS * 2)).slice(0, MAX_WORDS);

const unanswered = ({ run }: RunContext): { choice: AskedChoice; put: Put }[] =>
  choicesOf(run).flatMap((choice) => {
    const put = putOf(run, choice.id);
    return put && !choice.answer ? { choice, put } : [];
  });

/** An agent may reword the question or its options, but then not both. Two plain labels, like Yes and No, prove little. */
function isAbout({ id, question, offered }: Reply, choice: AskedChoice, put: Put): boolean {
  if ((id && plain(id) === plain(choice.id)) || plain(question).includes(plain(put.question))) return true;
  const known = offered.filter((label) => !/^\s*\d/.test(label) && optionNamed(choice, label, put.labels));
  return known.length >= 2 && known.length === offered.length && offered.includes(put.labels[0] ?? '');
}

export function answersInDialog({ call }: ActionOf<'tool.after'>, context: RunContext): Contribution {
  const answers: ChoiceAnswer[] = [];
  const replies = new Set(call.answers?.filter(({ answer }) => answer.trim() !== ''));
  for (const { choice, put } of unanswered(context)) {
    const reply = [...replies].find((each) => isAbout(each, choice, put));
    if (!reply) continue;
    replies.delete(reply);
    // A number that the user types counts the options as the dialog had them, which need not be our order.
    const label = reply.offered.includes(reply.answer) ? reply.answer : reply.offered[Number(reply.answer) - 1];
    const option = label === undefined ? undefined : optionNamed(choice, label, put.labels)?.id;
    const shown = reply.offered.map((each) => optionNamed(choice, each, put.labels)?.id);
    const omitted = choice.options.map(({ id }) => id).filter((id) => !shown.includes(id));
    const words = option ? undefined : ownWords(reply.answer);
    answers.push({ choice: choice.id, option, words, via: 'dialog', omitted });
  }
  return { answers };
}

/** The agent has not seen an answer that the user gave in their terminal. */
function answeredAside({ run }: RunContext): Contribution {
  const [records, context]: [Record<string, Put>, Text[]] = [{}, []];
  for (const { id, options, answer } of choicesOf(run)) {
    const [put, option] = [putOf(run, id), options.find((each) => each.id === answer?.option)];
    if (!put || put.told || !option || answer?.via !== 'command') continue;
    records[id] = { ...put, told: true };
    context.push(messages.chosen({ question: put.question, label: option.label }));
  }
  return { records, context };
}

export function answersInPrompt({ text }: ActionOf<'prompt'>, context: RunContext): Contribution | undefined {
  const typed = TYPED.exec(text)?.[1];
  const lastTurn = context.run.state.turn.number - 1;
  const open = unanswered(context);
  const carded = open.find(({ put }) => put.cardTurn === lastTurn);
  const { choice, put } = carded ?? (typed ? open[0] : undefined) ?? {};
  if (!choice || !put) return answeredAside(context);

  const option = optionNamed(choice, typed ?? text.slice(0, MAX_WORDS), put.labels);
  if (!option) {
    return put.echoed && !typed ? { answers: [{ choice: choice.id, words: ownWords(text), via: 'card' }] } : undefined;
  }
  return {
    answers: [{ choice: choice.id, option: option.id, via: typed ? 'command' : 'card' }],
    records: { [choice.id]: { ...put, told: true } },
    // The agent has not seen a card that only Keelson showed.
    context: put.echoed ? [] : [messages.chosen({ question: put.question, label: option.label })],
  };
}
