// From a project's folder to everything that the kernel is made with.
import { dirname } from 'node:path';
import type { Project } from '@keelson/contracts/kernel';
import { isKeelsonError, type KeelsonError, speech, type Text } from '@keelson/protocol';
import { learnSecrets } from '@keelson/workspace';
import { drawBoundary, withinBoundary } from './boundary.ts';
import { CONFIG_FILE, type Config, readConfigText } from './config.ts';
import { type Consent, readConsent, rememberConfig, type Suspect, textInForce } from './consent.ts';
import { keelsonHome, userHome } from './homes.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { type Choice, choosePlugins } from './slots.ts';
import { learnLanguages } from './speech.ts';

export interface Settings extends Choice {
  project: Project;
  config: Config;
  /** Why the config could not be used. The other fields then hold the defaults. */
  broken?: KeelsonError;
  /** What waits for `keelson trust`, as far as the process has come. */
  held: Text[];
}

export async function settingsOf(
  root: string,
  suspect: Suspect,
  loader: Loader,
  consent: Consent = readConsent(root),
): Promise<Settings> {
  learnSecrets(root, process.env);
  const boundary = drawBoundary(root, consent);
  let config: Config = {};
  let broken: KeelsonError | undefined;
  let { config: text, disputed, parsed } = consent;
  try {
    const written = readConfigText(root);
    text = textInForce(root, consent, written, suspect);
    disputed = text === written ? undefined : written;
    if (parsed?.text !== text)
      parsed = { text, config: text === '' ? {} : await (await import('./config-shape.ts')).configIn(text) };
    config = parsed.config;
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    broken = error;
  }
  if (suspect !== 'nobody') rememberConfig(root, consent, { config: text, disputed, parsed });
  const { plugins, problems } = choosePlugins(root, config, loader);
  learnLanguages(loader, plugins);
  speech().chosen ??= config.language;
  if (disputed !== undefined)
    problems.push({ source: CONFIG_FILE, reason: messages.configDisputed({ file: CONFIG_FILE }) });
  const { mode = 'balanced', failClosed, language, checks } = config;
  const governing = [dirname(loader.entry), ...plugins.flatMap(({ file }) => file ?? [])];
  const project = { root, home: keelsonHome(), userHome: userHome(), mode, failClosed, language, checks, governing };
  return {
    project,
    config,
    plugins: plugins.map((slot) => withinBoundary(slot, boundary)),
    problems,
    broken,
    held: boundary.held,
  };
}
