import { questionToolOf } from '@keelson/contracts/choices';
import { provide } from '@keelson/plugin-kit';
import { HOST } from './session.ts';

export const questionTool = provide(questionToolOf(HOST), () => ({
  name: 'AskUserQuestion',
  maxOptions: 4,
  input: ({ header, question, options }) => ({ questions: [{ header, question, options, multiSelect: false }] }),
}));
