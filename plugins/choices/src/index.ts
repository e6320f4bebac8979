import { definePlugin } from '@keelson/plugin-kit';
import { answersInDialog, answersInPrompt } from './answers.ts';
import { held, holdStage, putChoice } from './ask.ts';
import { decide } from './decide.ts';
import { endTurn } from './stop.ts';

export default definePlugin({
  name: 'choices',
  description: "Puts a run's choices to the user, and counts only the answers that it observes.",
  contribute: {
    'choice.asked': putChoice,
    dialog: answersInDialog,
    prompt: answersInPrompt,
    stop: endTurn,
    // A headless session ends with its turn, and the user answers afterwards.
    'session.end': (_, context) => ({ keepOpen: held(context).length > 0 }),
  },
  object: { Critical: holdStage, Fetch: holdStage, Thinking: holdStage, Execution: holdStage, Review: holdStage },
  // A person at a terminal takes their time.
  timeLimits: { 'choice.asked': Number.POSITIVE_INFINITY },
  operations: [decide],
});
