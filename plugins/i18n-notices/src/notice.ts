import type { Contribution, RunContext, Text } from '@keelson/plugin-kit';
import { languageNamed, OutputLanguagePacket } from '@keelson/protocol';
import { chooseLanguage } from './language.ts';
import { recordsIn } from './records.ts';
import { Voice } from './voice.ts';

export interface Notice {
  /** A run gives one notice for each key. */
  key: string;
  headline: Text;
  /** Each bullet is a few sentences. An empty one is left out. */
  bullets: Text[][];
}

export const MAX_BULLETS = 3;

export function tell(context: RunContext, compose: (voice: Voice) => Notice | undefined): Contribution | undefined {
  const { run, project } = context;
  // `--lang` on a later command overrides what the run began with.
  const language = languageNamed(project.language) ?? languageNamed(run.packet(OutputLanguagePacket)?.language);
  const voice = new Voice(language ?? chooseLanguage(context).language);
  const notice = compose(voice);
  const { told = [] } = recordsIn(run.state);
  if (!notice || told.includes(notice.key)) return undefined;

  const bullets = notice.bullets.filter((bullet) => bullet.length > 0).slice(0, MAX_BULLETS);
  const lines = [voice.say(notice.headline), ...bullets.map((bullet) => `- ${voice.sentences(bullet)}`)];
  return { notices: [lines.join('\n')], records: { told: [...told, notice.key] } };
}
