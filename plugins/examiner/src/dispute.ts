// The worker may hold that a test asks for more than the user did. Only the user can set it aside.
import { answerTo } from '@keelson/contracts/choices';
import type { Contribution, RunContext, RunView } from '@keelson/plugin-kit';
import { waiverFor } from '@keelson/protocol';
import { codeOf } from './challenge.ts';
import { messages } from './messages.ts';
import { type Challenge, challengesIn } from './records.ts';

export const UNMET = 'request_unmet';
const MAX_PREVIEW_CHARS = 1_500;

const choiceId = ({ id }: Challenge): string => `examiner.${id}`;

export const isSetAside = (challenge: Challenge, run: RunView): boolean =>
  answerTo(run, choiceId(challenge))?.option === 'set_aside' ||
  waiverFor(run.state.waivers, UNMET, challenge.path) !== undefined;

export const standingIn = (run: RunView): Challenge[] => challengesIn(run).filter((each) => !isSetAside(each, run));

/** In Review, since no later stage waits for an answer. A worker that has changed the code since has let its dispute go. */
export function putDisputes({ run, workspace }: RunContext): Contribution {
  const tree = workspace.snapshot();
  const choices = standingIn(run).flatMap((challenge) => {
    const { quote, dispute } = challenge;
    if (dispute?.tree !== tree) return [];
    const preview = codeOf(run, challenge).slice(0, MAX_PREVIEW_CHARS);
    const options = [
      { id: 'stands', label: messages.stands(), description: messages.standsMeans(), preview },
      { id: 'set_aside', label: messages.setAside(), description: messages.setAsideMeans(), preview },
    ];
    return { id: choiceId(challenge), question: messages.question({ quote, why: dispute.why }), options };
  });
  return { choices };
}
