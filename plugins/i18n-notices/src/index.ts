import {
  type Contribution,
  definePlugin,
  type Events,
  OutputLanguagePacket,
  type RunContext,
} from '@keelson/plugin-kit';
import { closure } from './closure.ts';
import { followLanes, tellOfLanes } from './lanes.ts';
import { provideLanguage } from './language.ts';
import { tell } from './notice.ts';
import { progress } from './progress.ts';
import { termsOf } from './scope.ts';

async function afterStage(ended: Events['stage.ended'], context: RunContext): Promise<Contribution | undefined> {
  const { run } = context;
  const told = tell(context, (voice) => progress(ended, run, voice));
  if (ended.status === 'blocked') return told;
  if (ended.stage === 'Execution') return tellOfLanes(context, true);
  const scope = ended.stage === 'Thinking' && termsOf(run);
  return scope ? { ...told, records: { ...told?.records, ...followLanes(run)?.records, scope } } : told;
}

export default definePlugin({
  name: 'i18n-notices',
  description: 'Tells the user how a run is going, in their language.',
  provides: [OutputLanguagePacket],
  idleWithout: { 'tool.after': 'lanes' },
  contribute: {
    Critical: (_, context) => provideLanguage(context),
    'stage.ended': afterStage,
    'tool.after': ({ subagent }, context) => (subagent ? undefined : tellOfLanes(context, false)),
    'run.closed': ({ verdict }, context) => tell(context, (voice) => closure(verdict, context.run, voice)),
  },
});
