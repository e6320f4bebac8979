// `plugin list|add|remove` and `trust`.

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { checkPlugins } from '@keelson/kernel';
import { columns } from '@keelson/plugin-kit/text';
import { isKeelsonError, KeelsonError, textOf } from '@keelson/protocol';
import { editJsonc, pathWithin, realPath } from '@keelson/workspace';
import { openBoundary } from '../boundary.ts';
import { BUILT_IN } from '../built-in.ts';
import { CONFIG_FILE, readConfigText } from '../config.ts';
import { configIn } from '../config-shape.ts';
import { addTrust, updateConsent } from '../consent.ts';
import { examine } from '../examine.ts';
import { importPlugin, isPath, type Located, locate } from '../external.ts';
import { helpText } from '../help.ts';
import { type Invocation, type Result, requireUser } from '../invocation.ts';
import { messages } from '../messages.ts';
import { installedIn, isOptional, nameOf, OPTIONAL, packageOf } from '../packaged.ts';
import { withPreset } from '../presets.ts';
import { entryOf, isBuiltIn, type Slot } from '../slots.ts';
import { withSuggestion } from '../suggest.ts';
import { applyEdits, planEdits } from './edits.ts';

/** The project's own version of a bundled plugin. */
const newerVersion = (name: string, { settings, loader }: Invocation): Located | undefined =>
  isBuiltIn(name) && installedIn(settings.project.root).includes(name)
    ? locate(settings.project.root, packageOf(name), loader)
    : undefined;

function noteOn({ source, external, version, manifest }: Slot, invocation: Invocation): string | undefined {
  if (!isBuiltIn(source)) return source === manifest.name ? version : source;
  if (external) return textOf(messages.ownVersion({ version: version ?? '' }));
  const waiting = newerVersion(source, invocation);
  return waiting && textOf(messages.ownVersionWaits({ version: waiting.package?.version ?? '' }));
}

export function list(invocation: Invocation): Result {
  const { settings } = invocation;
  if (settings.broken) throw settings.broken;
  const usable = settings.plugins.map((slot) => {
    const { manifest, external, enabled, version } = slot;
    const source = !external ? 'built-in' : isBuiltIn(slot.source) ? packageOf(slot.source) : slot.source;
    return {
      name: manifest.name,
      source,
      enabled,
      description: manifest.description,
      version,
      note: noteOn(slot, invocation),
    };
  });
  const unusable = settings.problems
    .filter(({ source }) => source !== CONFIG_FILE)
    .map(({ source, reason }) => ({
      name: source,
      source,
      enabled: false,
      description: textOf(reason),
      note: undefined,
    }));
  const plugins = [...usable, ...unusable];
  const rows = plugins.map(({ name, enabled, description, note }) => [
    `${enabled ? 'on ' : 'off'} ${name}`,
    [helpText(description), note && `(${note})`].filter(Boolean).join(' '),
  ]);
  return { output: { plugins }, text: () => columns(rows).join('\n') };
}

/** Loads the plugin, sees that it can run with the others, and trusts it as it is now. */
async function admit(source: string, found: Located, others: Slot[], { settings, loader }: Invocation): Promise<void> {
  const name = isBuiltIn(source) ? packageOf(source) : source;
  const manifest = await examine(name, found, loader);
  if (isBuiltIn(source) && manifest.name !== source) {
    throw new KeelsonError(messages.wrongName({ package: name, name: manifest.name }));
  }
  const slot = { manifest, enabled: true, load: () => importPlugin(found.file, loader) };
  if (others.length > 0) checkPlugins([...others.filter((other) => other.source !== source), slot]);
  addTrust(settings.project.root, { [found.hash]: manifest });
}

function located(source: string, { settings, loader }: Invocation): Located {
  try {
    return locate(settings.project.root, source, loader);
  } catch (error) {
    const known = [...Object.keys(BUILT_IN), ...Object.keys(OPTIONAL)].filter((name) => name !== source);
    if (isKeelsonError(error) && !isOptional(source)) error.message = withSuggestion(error.message, source, known);
    throw error;
  }
}

export async function add(given: string, invocation: Invocation): Promise<Result> {
  const source = sourceOf(given, invocation, 'plugin add');
  const found = isBuiltIn(source) ? newerVersion(source, invocation) : located(source, invocation);
  if (found) await admit(source, found, invocation.settings.plugins, invocation);
  setEnabled(source, true, invocation);
  const version = found?.package?.version;
  const said =
    version && isBuiltIn(source)
      ? messages.pluginUpdated({ name: source, version })
      : messages.pluginOn({ name: source });
  return { output: { plugin: source, enabled: true, version }, text: () => textOf(said) };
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
  const config = await configIn(text);
  const named = Object.keys(config.plugins ?? {}).filter((name) => !isBuiltIn(name));
  const trusted = [...installedIn(root).filter(isBuiltIn), ...named].filter((name) => entryOf(config, name).enabled);
  for (const source of trusted) {
    const newer = newerVersion(source, invocation);
    // One named plugin may need another that is still to be trusted, so they are checked together when they run.
    await admit(source, newer ?? located(source, invocation), newer ? invocation.settings.plugins : [], invocation);
  }
  const reach = openBoundary(root, config, invocation.settings.plugins);
  addTrust(root, {}, reach);
  updateConsent(root, { config: text, disputed: undefined, told: undefined });
  const said = trusted.length > 0 ? messages.trustedWith({ plugins: trusted.join(', ') }) : messages.trusted();
  return { output: { trusted, ...(reach.length > 0 && { reach }) }, text: () => [textOf(said), ...reach].join('\n  ') };
}

/** The config's key for what the user typed: a plugin's name, a path from the present folder, or a package. */
function sourceOf(given: string, invocation: Invocation, command: string): string {
  requireUser(invocation, command);
  const { settings, folder } = invocation;
  if (settings.broken) throw settings.broken;
  const named = settings.plugins.find(({ manifest }) => manifest.name === nameOf(given));
  if (named) return named.source;
  if (isOptional(nameOf(given))) return nameOf(given);
  const local = /\.[cm]?[jt]s$/.test(given) ? given : join(given, 'package.json');
  if (!isPath(given) && !existsSync(resolve(folder, local))) return given;
  const [root, file] = [settings.project.root, realPath(resolve(folder, given))];
  const listed = Object.keys(settings.config.plugins ?? {}).find((key) => realPath(resolve(root, key)) === file);
  const inside = pathWithin(root, file);
  return listed ?? (inside === undefined ? file : `./${inside}`);
}

/** A plugin's options survive its being switched off. */
function setEnabled(source: string, enabled: boolean, { settings }: Invocation): void {
  const { root } = settings.project;
  const byPreset = withPreset({ preset: settings.config.preset }).plugins?.[source];
  const isDefault = enabled === (byPreset ?? isBuiltIn(source));
  const edit = (text: string): string =>
    typeof settings.config.plugins?.[source] === 'object'
      ? editJsonc(text, ['plugins', source, 'enabled'], enabled ? undefined : false)
      : isDefault && text === ''
        ? text
        : editJsonc(text, ['plugins', source], isDefault ? undefined : enabled);
  applyEdits(planEdits(root, [{ path: join(root, CONFIG_FILE), edit }]));
  updateConsent(root, { config: readConfigText(root), disputed: undefined });
}
