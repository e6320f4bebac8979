// Asking the user. A plugin contributes `choices`, and goes on as if the first option had been taken. The `choices`
// plugin holds the stage and puts the question. Once the answer is observed, the stage runs again.

import type { ChoiceAnswer, Json } from '@keelson/protocol';
import { defineService, type RunView, type Service } from './kernel/plugin.ts';
import type { AskedChoice } from './kernel/state.ts';

type Reading = Pick<RunView, 'state'>;

/** Undefined until the user was seen to answer. */
export const answerTo = ({ state }: Reading, choice: string): ChoiceAnswer | undefined =>
  choicesOf({ state }).find(({ id }) => id === choice)?.answer;

/** All that the run has asked, in order. */
export const choicesOf = ({ state }: Reading): readonly AskedChoice[] => state.choices ?? [];

/** The choices that the run cannot go on without. */
export const waitingChoices = (run: Reading): AskedChoice[] =>
  choicesOf(run).filter(({ answer, lapsed, deferred }) => !answer && !lapsed && !deferred);

/** A choice in the user's language, cut to what a host takes. */
export type WordedChoice = {
  id: string;
  header: string;
  question: string;
  options: { label: string; description: string; preview?: string }[];
};

/** A host's own tool for asking the user. */
export interface QuestionTool {
  name: string;
  maxOptions: number;
  input(choice: WordedChoice): Json;
}

/** A host plugin provides this if its host has such a tool. Elsewhere a text card stands in. */
export const questionToolOf = (host: string): Service<QuestionTool> =>
  defineService(`keelson.dev/questionTool/${host}/v1`);

/** The input of a question tool that keys its answers by an id in snake case, and shows no preview. */
export const questionsById = ({ id, header, question, options }: WordedChoice): Json => ({
  questions: [
    {
      id: id.toLowerCase().replace(/[^a-z\d]+/g, '_'),
      header,
      question,
      options: options.map(({ label, description }) => ({ label, description })),
    },
  ],
});
