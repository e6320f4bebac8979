import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('intake', {
  fast_path: 'a question',
  standard_path: 'ordinary work',
  regulated: 'regulated: {why}',
});
