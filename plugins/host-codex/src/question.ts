import { questionsById, questionToolOf } from '@keelson/contracts/choices';
import { provide } from '@keelson/plugin-kit';
import { HOST } from './session.ts';

/** Codex offers it in Plan mode, and elsewhere with the feature `default_mode_request_user_input`. It shows no preview. */
export const questionTool = provide(questionToolOf(HOST), () => ({
  name: 'request_user_input',
  maxOptions: 3,
  input: questionsById,
}));
