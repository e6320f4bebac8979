import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Fields, fieldsOf, itemsOf, parsedFields, stringOf } from '@keelson/plugin-kit/host';
import {
  type Diagnosis,
  examineHooks,
  type HookFile,
  type Installer,
  type InstallSite,
  initCommand,
  launchOf,
  plainJsonProblem,
  programOnPath,
  type Scope,
  shownPath,
} from '@keelson/plugin-kit/install';
import { readText, repositoryAt } from '@keelson/workspace';
import { folderOf, HOOKS } from './install.ts';
import { PLUGIN_ID, pluginCommand } from './install-bundle.ts';
import { messages } from './install-messages.ts';
import { mistypedSettings } from './install-settings.ts';

const TIME_LIMIT_MS = 30_000;

/** The one that wins comes first. */
function settingsFiles(site: InstallSite): HookFile[] {
  const file = (scope: Scope, name: string): HookFile => {
    return { path: join(folderOf({ ...site, scope }), name), scope, command: site.launch('hook claude') };
  };
  return [file('project', 'settings.local.json'), file('project', 'settings.json'), file('global', 'settings.json')];
}

const contentOf = (path: string): Fields => parsedFields(readText(path));

function pluginFiles(site: InstallSite, settings: HookFile[]): HookFile[] {
  const switches = settings.map(({ path }) => fieldsOf(contentOf(path).enabledPlugins)[PLUGIN_ID]);
  if (switches.find((value) => value !== undefined) !== true) return [];
  const { plugins } = contentOf(join(folderOf({ ...site, scope: 'global' }), 'plugins/installed_plugins.json'));
  const folder = stringOf(itemsOf(fieldsOf(plugins)[PLUGIN_ID])[0]?.installPath);
  return folder ? [{ path: join(folder, 'hooks/hooks.json'), scope: 'global', command: pluginCommand(site) }] : [];
}

export const examine: NonNullable<Installer['examine']> = async (site, session) => {
  const settings = settingsFiles(site);
  const { probes: all, diagnoses } = examineHooks(site, HOOKS, [...settings, ...pluginFiles(site, settings)], session);
  if (all.length === 0) return { probes: [], diagnoses };

  // As Claude Code does, a command that stands in several files is fired once.
  const probes = [...new Map(all.map((probe) => [`${probe.event} ${probe.command}`, probe])).values()];
  const hooked = [...new Set(all.map(({ file }) => file))];
  const unreadable = hooked.flatMap((path) => plainJsonProblem(site, path, HOOKS.title) ?? []);
  diagnoses.push(...(unreadable.length > 0 ? unreadable : askClaude(site, hooked)));
  const decisive = settings.find(({ path }) => contentOf(path).disableAllHooks !== undefined);
  if (decisive && contentOf(decisive.path).disableAllHooks === true) {
    const message = messages.hooksDisabled({ file: shownPath(site, decisive.path) });
    diagnoses.push({ name: 'settings', status: 'fail', message, fix: messages.removeSetting() });
  }
  return { probes, diagnoses };
};

/** Below the top of a project, Claude Code passes over the shared settings. A worktree has the main checkout's local ones. */
export const blindSpot: NonNullable<Installer['blindSpot']> = (site, folder) => {
  const { root } = site.project;
  const settings = settingsFiles(site);
  const repository = repositoryAt(root);
  const places = [folder, ...(repository ? [root, dirname(repository.commonDir)] : [])];
  const read = [
    join(folder, '.claude/settings.json'),
    ...places.map((place) => join(place, '.claude/settings.local.json')),
    ...[...settings, ...pluginFiles(site, settings)].flatMap(({ scope, path }) => (scope === 'global' ? path : [])),
  ];
  if (read.some((path) => readText(path)?.includes('hook claude'))) return undefined;
  return messages.noHooksHere({ folder, init: initCommand(HOOKS.host, repository ? 'project' : 'global') });
};

/** Only Claude Code knows its own schema, which changes with each release. */
function askClaude(site: InstallSite, hooked: string[]): Diagnosis[] {
  const program = programOnPath('claude', site.env);
  const { file, shell } = launchOf(program ?? '');
  const env = { ...site.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };
  const options = { cwd: site.project.root, env, shell, input: '', encoding: 'utf8', timeout: TIME_LIMIT_MS } as const;
  const report = program && spawnSync(file, ['doctor'], options).stdout;
  if (!report) return checkAlone(site, hooked);

  const lines = stripVTControlCharacters(report).split(/\r?\n/);
  const rejections = hooked.flatMap((path) =>
    lines
      .filter((line) => line.startsWith(`- ${path}`))
      .map((line) => line.slice(path.length + 2).replace(/^[\s›:]+/, ''))
      // It forgives some faults, such as one bad permission rule, and says so.
      .filter((problem) => !/\b(was|were|entry|is) (skipped|ignored)\b/.test(problem))
      .map((problem): Diagnosis => {
        const message = messages.settingsRejected({ file: shownPath(site, path), problem });
        return { name: 'settings', status: 'fail', message, fix: messages.correctValue() };
      }),
  );
  return rejections.length > 0
    ? rejections
    : [{ name: 'settings', status: 'ok', message: messages.settingsAccepted() }];
}

function checkAlone(site: InstallSite, hooked: string[]): Diagnosis[] {
  const mistyped = hooked.flatMap((path) =>
    mistypedSettings(contentOf(path)).map((wrong): Diagnosis => {
      const message = messages.mistyped({ file: shownPath(site, path), ...wrong });
      return { name: 'settings', status: 'fail', message, fix: messages.correctValue() };
    }),
  );
  return [...mistyped, { name: 'settings', status: 'warn', message: messages.notAsked(), fix: messages.askIt() }];
}
