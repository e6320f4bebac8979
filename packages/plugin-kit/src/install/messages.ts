import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('install-kit', {
  badAssetName:
    'The plugin {owner} offers "{name}", which cannot name a file. Use up to 64 lower-case letters, digits and dashes.',
});
