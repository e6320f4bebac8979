import { join, resolve } from 'node:path';
import { absent, type Found, type Reading, readingOf } from './entry.ts';
import { bundlePlaces, inHome, type Machine, type Place, shownOutside } from './places.ts';
import { capabilityOf, textAt, warningFor } from './read.ts';
import { json, stringOf, type Table, tableAt } from './syntax.ts';

/** Later files overrule earlier ones, as in the host. */
function switches(machine: Machine): Table {
  const files = [
    inHome('.claude/settings.json', machine),
    join(machine.root, '.claude/settings.json'),
    join(machine.root, '.claude/settings.local.json'),
  ];
  const enabledIn = (file: string): Table => {
    try {
      return tableAt(json(textAt(file, file) ?? '', file), 'enabledPlugins');
    } catch {
      // The scan of that file gives its one warning.
      return {};
    }
  };
  return Object.assign({}, ...files.map(enabledIn));
}

/** The Claude Code plugins that are installed and switched on for this project, and the places inside them. */
export function claudePlugins(machine: Machine): { source: string; reading: Reading; places: Place[] } {
  const path = inHome('.claude/plugins/installed_plugins.json', machine);
  const source = shownOutside(path, machine);
  let installed: Table;
  try {
    const text = textAt(path, source);
    if (text === undefined) return { source, reading: absent(), places: [] };
    installed = tableAt(json(text, source), 'plugins');
  } catch (error) {
    return { source, reading: readingOf([], [warningFor(error, source)]), places: [] };
  }

  const enabled = switches(machine);
  const [found, places]: [Found[], Place[]] = [[], []];
  for (const [name, installs] of Object.entries(installed)) {
    const install = [installs]
      .flat()
      .map((each) => tableAt(each))
      .find(({ projectPath }) => resolve(stringOf(projectPath) ?? machine.root) === machine.root);
    const folder = stringOf(install?.installPath);
    if (!folder || enabled[name] === false) continue;
    const plugin = capabilityOf({ kind: 'plugin', name }, { host: 'claude', scope: 'global' }, source);
    found.push(plugin);
    places.push(...bundlePlaces(resolve(folder), 'claude', machine, `plugin ${plugin.name}`));
  }
  return { source, reading: readingOf(found, []), places };
}
