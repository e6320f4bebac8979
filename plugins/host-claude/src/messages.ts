import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-claude', {
  badPayload: 'The input to `keelson hook claude` is not a Claude Code hook payload: {field} is missing or wrong.',
  badShape: '{file}:{line}: {place} must be {expected}. Correct that line, and run this again.',
});
