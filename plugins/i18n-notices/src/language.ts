import type { RunState } from '@keelson/contracts/kernel';
import { type Contribution, type DataOf, packet, type RunContext, type RunView } from '@keelson/plugin-kit';
import { languageNamed, OutputLanguagePacket, systemLanguage } from '@keelson/protocol';
import { detectLanguage } from './detect.ts';
import { messages } from './messages.ts';
import { recordsIn } from './records.ts';
import { Voice } from './voice.ts';

type Choice = DataOf<typeof OutputLanguagePacket>;

/** A prompt too short to tell, such as "ok", keeps the language of the one before it. */
function fromInput(run: RunView, environment: string | undefined): string | undefined {
  const kept = (state?: Readonly<RunState>): string | undefined => state && languageNamed(recordsIn(state).input);
  const before = (): string | undefined => {
    const [previous] = run.earlier();
    return kept(run.state) ?? kept(previous);
  };
  const { prompt } = run.state.turn;
  const detected = detectLanguage(prompt);
  return detected === 'zh-CN' ? detectLanguage(prompt, before() ?? environment) : (detected ?? before());
}

export function chooseLanguage({ project, env, run }: RunContext): Choice {
  const configured = languageNamed(project.language);
  if (configured) return { language: configured, source: 'config' };
  const unsupported = project.language && project.language !== 'auto' ? { unsupported: project.language } : {};
  const environment = systemLanguage(env);
  const input = fromInput(run, environment);
  if (input) return { language: input, source: 'input', ...unsupported };
  return { language: environment ?? 'en', source: environment ? 'environment' : 'default', ...unsupported };
}

export function provideLanguage(context: RunContext): Contribution {
  const choice = chooseLanguage(context);
  const { language, source, unsupported } = choice;
  const { state } = context.run;
  // A session's first prompt in the system's own language leaves nothing to remember.
  const known = recordsIn(state).input ?? (state.previous ? undefined : (systemLanguage(context.env) ?? 'en'));
  return {
    packets: [packet(OutputLanguagePacket, choice)],
    records: source === 'input' && known !== language ? { input: language } : {},
    note: unsupported && new Voice(language).say(messages.noCatalogue({ language: unsupported, used: language })),
  };
}
