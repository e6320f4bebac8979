import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('route', {
  nothingToBuild: 'a question needs no owner',
  routed: 'owner {owner} (score {score}), {count|# task|# tasks}',
  unowned: 'no owner fits, {count|# task|# tasks}',
  best: 'Best: the {kind} {name} ({path}).',
  sharesWords: 'Why: its definition speaks of {words}.',
  because: 'Why: {fact}.',
  weakest: 'Weakest: {dimension} {score}, {fact}.',
  gap: 'Nothing fits ({decision}): {reason}.',
});
