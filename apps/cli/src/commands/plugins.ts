// `plugin list|add|remove` and `trust`.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { checkPlugins } from '@keelson/kernel';
import { KeelsonError, textOf } from '@keelson/protocol';
import { editJsonc, pathWithin, realPath } from '@keelson/workspace';
import { CONFIG_FILE, parseConfig, readConfigText } from '../config.ts';
import { addTrust, updateConsent } from '../consent.ts';
import { examine, importPlugin, isPath, locate } from '../external.ts';
import { helpText } from '../help.ts';
import { type Invocation, type Result, requireUser } from '../invocation.ts';
import { messages } from '../messages.ts';
import { entryOf, isBuiltIn } from '../slots.ts';
import { applyEdits, planEdits } from './edits.ts';

export function list({ settings }: Invocation): Result {
  if (settings.broken) throw settings.broken;
  const usable = settings.plugins.map(({ manifest: { name, description }, source, enabled, external }) => {
    return { name, source: external ? source : 'built-in', enabled, description };
  });
  const unusable = settings.problems
    .filter(({ source }) => source !== CONFIG_FILE)
    .map(({ source, reason }) => ({ name: source, source, enabled: false, description: textOf(reason) }));
  const plugins = [...usable, ...unusable];
  const width = Math.max(...plugins.map(({ name }) => name.length));
  const lines = plugins.map(({ name, source, enabled, description }) => {
    const from = source === 'built-in' || source === name ? '' : ` (${source})`;
    return `${enabled ? 'on ' : 'off'} ${name.padEnd(width)}  ${helpText(description)}${from}`.trimEnd();
  });
  return { output: { plugins }, text: () => lines.join('\n') };
}

export async function add(given: string, invocation: Invocation): Promise<Result> {
  const { settings, loader } = invocation;
  const { root } = settings.project;
  const source = sourceOf(given, invocation, 'plugin add');
  if (!isBuiltIn(source)) {
    const { file, hash } = locate(root, source);
    const manifest = await examine(source, file, loader);
    const others = settings.plugins.filter((slot) => slot.source !== source);
    checkPlugins([...others, { manifest, enabled: true, load: () => importPlugin(file, loader) }]);
    addTrust(root, { [hash]: manifest });
  }
  setEnabled(source, true, invocation);
  return { output: { plugin: source, enabled: true }, text: () => textOf(messages.pluginOn({ name: source })) };
}

export function remove(given: string, invocation: Invocation): Result {
  const source = sourceOf(given, invocation, 'plugin remove');
  if (!isBuiltIn(source) && invocation.settings.config.plugins?.[source] === undefined) {
    throw new KeelsonError(messages.notInConfig({ name: given }));
  }
  setEnabled(source, false, invocation);
  return { output: { plugin: source, enabled: false }, text: () => textOf(messages.pluginOff({ name: source })) };
}

export async function trust(invocation: Invocation): Promise<Result> {
  requireUser(invocation, 'trust');
  const { root } = invocation.settings.project;
  const text = readConfigText(root);
  const config = await parseConfig(text);
  const trusted = Object.keys(config.plugins ?? {}).filter((name) => !isBuiltIn(name) && entryOf(config, name).enabled);
  for (const source of trusted) {
    const { file, hash } = locate(root, source);
    addTrust(root, { [hash]: await examine(source, file, invocation.loader) });
  }
  updateConsent(root, { config: text, disputed: undefined });
  const plugins = trusted.map((source) => `, ${source}`).join('');
  return { output: { trusted }, text: () => textOf(messages.trusted({ plugins })) };
}

/** The config's key for what the user typed: a plugin's name, a path from the present folder, or a package. */
function sourceOf(given: string, invocation: Invocation, command: string): string {
  requireUser(invocation, command);
  const { settings, folder } = invocation;
  if (settings.broken) throw settings.broken;
  const named = settings.plugins.find(({ manifest }) => manifest.name === given.replace(/^@keelson\/plugin-/, ''));
  if (named) return named.source;
  if (!isPath(given) && !(/\.[cm]?[jt]s$/.test(given) && existsSync(resolve(folder, given)))) return given;
  const [root, file] = [settings.project.root, realPath(resolve(folder, given))];
  const listed = Object.keys(settings.config.plugins ?? {}).find((key) => realPath(resolve(root, key)) === file);
  const inside = pathWithin(root, file);
  return listed ?? (inside === undefined ? file : `./${inside}`);
}

/** A plugin's options survive its being switched off. */
function setEnabled(source: string, enabled: boolean, { settings }: Invocation): void {
  const { root } = settings.project;
  const isDefault = enabled === isBuiltIn(source);
  const edit = (text: string): string =>
    typeof settings.config.plugins?.[source] === 'object'
      ? editJsonc(text, ['plugins', source, 'enabled'], enabled ? undefined : false)
      : isDefault && text === ''
        ? text
        : editJsonc(text, ['plugins', source], isDefault ? undefined : enabled);
  applyEdits(planEdits(root, [{ path: join(root, CONFIG_FILE), edit }]));
  updateConsent(root, { config: readConfigText(root), disputed: undefined });
}
