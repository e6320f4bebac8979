import {
  type Contribution,
  type DataOf,
  OutputLanguagePacket,
  packet,
  type RunContext,
  type RunState,
  type RunView,
} from '@keelson/plugin-kit';
import { LANGUAGES, type Tag } from './catalogues/index.ts';
import { detectLanguage } from './detect.ts';
import { messages } from './messages.ts';
import { recordsIn } from './records.ts';
import { Voice } from './voice.ts';

type Choice = DataOf<typeof OutputLanguagePacket> & { language: Tag };

/** Reads `zh`, `zh-Hans`, `ja_JP.UTF-8` or `Korean`. */
export function tagOf(name: string | undefined): Tag | undefined {
  const [base = ''] = (name ?? '')
    .trim()
    .toLowerCase()
    .split(/[-_.@]/);
  return (Object.keys(LANGUAGES) as Tag[]).find((tag) => LANGUAGES[tag].names.includes(base));
}

/** In gettext's order: the first locale variable that is set decides, and `LANGUAGE` refines any locale but C. */
function fromEnvironment(env: NodeJS.ProcessEnv): Tag | undefined {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG;
  if (!locale) return process.platform === 'win32' ? tagOf(Intl.DateTimeFormat().resolvedOptions().locale) : undefined;
  if (/^(C|POSIX)\b/.test(locale)) return undefined;
  return [...(env.LANGUAGE ?? '').split(':'), locale].map(tagOf).find(Boolean);
}

/** A prompt too short to tell, such as "ok", keeps the language of the one before it. */
function fromInput(run: RunView, environment: Tag | undefined): Tag | undefined {
  const kept = (state?: Readonly<RunState>): Tag | undefined => state && tagOf(recordsIn(state).input);
  const before = (): Tag | undefined => {
    const [previous] = run.earlier();
    return kept(run.state) ?? kept(previous);
  };
  const { prompt } = run.state.turn;
  const detected = detectLanguage(prompt);
  return detected === 'zh-CN' ? detectLanguage(prompt, before() ?? environment) : (detected ?? before());
}

export function chooseLanguage({ project, env, run }: RunContext): Choice {
  const configured = tagOf(project.language);
  if (configured) return { language: configured, source: 'config' };
  const unsupported = project.language && project.language !== 'auto' ? { unsupported: project.language } : {};
  const environment = fromEnvironment(env);
  const input = fromInput(run, environment);
  if (input) return { language: input, source: 'input', ...unsupported };
  return { language: environment ?? 'en', source: environment ? 'environment' : 'default', ...unsupported };
}

export function provideLanguage(context: RunContext): Contribution {
  const choice = chooseLanguage(context);
  const { language, source, unsupported } = choice;
  return {
    packets: [packet(OutputLanguagePacket, choice)],
    records: source === 'input' && recordsIn(context.run.state).input !== language ? { input: language } : {},
    note: unsupported && new Voice(language).say(messages.noCatalogue({ language: unsupported, used: language })),
  };
}
