import { definePlugin, OutputLanguagePacket } from '@keelson/plugin-kit';
import { closure } from './closure.ts';
import { provideLanguage } from './language.ts';
import { tell } from './notice.ts';
import { progress } from './progress.ts';

export default definePlugin({
  name: 'i18n-notices',
  description: 'Tells the user how a run is going, in their language.',
  provides: [OutputLanguagePacket],
  contribute: {
    Critical: (_, context) => provideLanguage(context),
    'stage.ended': (ended, context) => tell(context, (voice) => progress(ended, context.run, voice)),
    'run.closed': ({ verdict }, context) => tell(context, (voice) => closure(verdict, context.run, voice)),
  },
});
