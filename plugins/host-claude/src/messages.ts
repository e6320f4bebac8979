import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-claude', {
  badShape: '{file}:{line}: {place} must be {expected}. Correct that line, and run this again.',
});
