import { questionsById, questionToolOf } from '@keelson/contracts/choices';
import { provide } from '@keelson/plugin-kit';
import { HOST } from './session.ts';

/** Only a main session has it. */
export const questionTool = provide(questionToolOf(HOST), () => ({
  name: 'ask_user',
  maxOptions: 4,
  input: questionsById,
}));
