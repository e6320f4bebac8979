import { ClosureLines } from '@keelson/contracts/i18n-notices';
import type { Events } from '@keelson/contracts/kernel';
import { type Contribution, definePlugin, type RunContext } from '@keelson/plugin-kit';
import { OutputLanguagePacket } from '@keelson/protocol';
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

async function atClose({ verdict }: Events['run.closed'], context: RunContext): Promise<Contribution | undefined> {
  if (verdict === 'answered') return undefined;
  const added = (await context.services(ClosureLines)).flatMap((lines) => lines.of(context.run, verdict));
  return tell(context, (voice) => closure(verdict, context.run, voice, added));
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
    'run.closed': atClose,
  },
});
