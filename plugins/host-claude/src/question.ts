import { provide, questionToolOf } from '@keelson/plugin-kit';
import { HOST } from './session.ts';

export const questionTool = provide(questionToolOf(HOST), () => ({
  name: 'AskUserQuestion',
  maxOptions: 4,
  input: ({ header, question, options }) => ({ questions: [{ header, question, options, multiSelect: false }] }),
}));
