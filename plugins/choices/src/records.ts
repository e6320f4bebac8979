import { type RunView, recordsOf } from '@keelson/plugin-kit';

/** How one choice was put to the user. */
export type Put = {
  question: string;
  labels: string[];
  /** The options that the host's dialog has no room for. */
  omitted?: string[];
  /** The turn that ended on its text card. */
  cardTurn?: number;
  /** The agent's last words were the question, so whatever the user says next is the answer. */
  echoed?: boolean;
  /** Of a deferred choice, that the user has heard of it. Of any other, that the agent has heard its answer. */
  told?: boolean;
};

export const putOf = (run: Pick<RunView, 'state'>, choice: string): Put | undefined =>
  recordsOf<Record<string, Put>>(run, 'choices')[choice];
