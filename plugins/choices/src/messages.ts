import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('choices', {
  recommended: '{label} (Recommended)',
  card: 'Keelson asks (a text card, in place of a dialog): {question}\n{options}\nReply with a number, or in your own words.',
  useDialog:
    'The user must choose before any file changes. Call {tool} with {input}\nIf that tool is missing or fails, end your turn with this text, and do not call it a dialog:\n{card}',
  useCard:
    'The user must choose before any file changes. End your turn with this text, and do not call it a dialog:\n{card}',
  useDecide: 'Choose with `keelson decide NUMBER --run {run}`:\n{options}',
  pending: 'The user has not chosen yet: {question}',
  onlyReading: 'reading, and asking the user',
  noGuessing: 'choosing for the user',
  terminalPrompt: 'Choose a number from 1 to {count} (Enter takes 1): ',
  canWait: 'Keelson has a question that can wait: {question} Answer it with `keelson decide` in a terminal.',
  tookRecommended: 'Nobody was asked "{question}", so Keelson took the recommended option: {label}.',
  chosen: 'To "{question}" the user answered: {label}.',
  falseDialog: 'The agent speaks of a dialog, but Keelson saw none, and counts no answer from it.',
  nothingWaits: 'No choice is waiting.',
  noSuchChoice: 'No choice "{choice}" is waiting. `keelson decide` lists those that are.',
  severalWait: '{count} choices are waiting. Name one with --choice or --run: {choices}.',
  noSuchOption: '"{given}" is not one of the options. Give a number:\n{options}',
  listed: '{question}\n{options}\nAnswer with `keelson decide NUMBER --run {run} --choice {choice}`.',
  decided: 'Chosen: {label}.',
  resumeRun: 'Go on with `keelson run --resume {run}`.',
  resumeAgent: 'Tell the agent to go on.',
});
