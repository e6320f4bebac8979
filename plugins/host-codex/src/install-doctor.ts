import type { Text } from '@keelson/plugin-kit';
import { type Fields, fieldsOf, itemsOf } from '@keelson/plugin-kit/host';
import {
  type Diagnosis,
  examineHooks,
  type HookFile,
  type Installer,
  type Site,
  shownPath,
} from '@keelson/plugin-kit/install';
import { isKeelsonError } from '@keelson/protocol';
import { realPath } from '@keelson/workspace';
import { configFile, configOf, hookFile, hookFileProblem } from './install.ts';
import { listHooks } from './install-app-server.ts';
import { HOOKS } from './install-events.ts';
import { messages } from './install-messages.ts';

const failed = (name: string, message: Text, fix: Text): Diagnosis => ({ name, status: 'fail', message, fix });

export const examine: NonNullable<Installer['examine']> = async (site, session) => {
  const sites = (['project', 'global'] as const).map((scope) => ({ ...site, scope }));
  const files = sites.map(hookFile);
  const { probes, diagnoses } = examineHooks(site, HOOKS, files, session);
  if (probes.length === 0) return { probes, diagnoses };

  const obstacle = configProblem(sites);
  const listing = obstacle ? undefined : await listHooks(site);
  const hooked = files.filter(({ path }) => probes.some(({ file }) => file === path));
  const verdictOn = (file: HookFile): Diagnosis =>
    hookFileProblem(site, file.path) ?? (listing ? trustIn(listing, file, site) : trustOnDisk(file, site));
  diagnoses.push(...(obstacle ? [obstacle] : hooked.map(verdictOn)));
  return { probes, diagnoses };
};

function configProblem(sites: Site[]): Diagnosis | undefined {
  try {
    const switchOf = (site: Site): unknown => fieldsOf(configOf(site).features).hooks;
    const [decisive] = sites.filter((site) => switchOf(site) !== undefined);
    if (!decisive || switchOf(decisive) !== false) return undefined;
    const file = shownPath(decisive, configFile(decisive));
    return failed('settings', messages.featureOff({ file }), messages.removeSetting());
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    return failed('settings', error.text, messages.correctConfig());
  }
}

function trustIn({ hooks, warnings, errors }: Fields, { path }: HookFile, site: Site): Diagnosis {
  const file = shownPath(site, path);
  const [error] = itemsOf(errors);
  if (error)
    return failed('settings', messages.badConfig({ problem: String(error.message) }), messages.correctConfig());
  const own = itemsOf(hooks).filter(
    ({ sourcePath, command }) =>
      realPath(String(sourcePath)) === realPath(path) && /hook codex\b/.test(String(command)),
  );
  if (own.length === 0) {
    const problem = [warnings]
      .flat()
      .map(String)
      .find((warning) => warning.includes(path))
      ?.split(`${path}: `)
      .at(-1);
    return problem
      ? failed('settings', messages.rejected({ file, problem }), messages.correctFile())
      : failed('trust', messages.notLoaded({ file }), messages.trustFolder());
  }
  const eventsWhere = (test: (hook: Fields) => boolean): string =>
    own
      .filter(test)
      .map(({ eventName }) => eventName)
      .join(', ');
  const untrusted = eventsWhere(({ trustStatus }) => !['trusted', 'managed'].includes(String(trustStatus)));
  if (untrusted) return failed('trust', messages.untrusted({ file, events: untrusted }), messages.trustHooks());
  const off = eventsWhere(({ enabled }) => enabled === false);
  if (off) return failed('trust', messages.switchedOff({ file, events: off }), messages.switchOn());
  return { name: 'trust', status: 'ok', message: messages.trusted({ file }) };
}

/** Without Codex, its config still shows whether the user has ever approved a hook of this file. */
function trustOnDisk({ path }: HookFile, site: Site): Diagnosis {
  const file = shownPath(site, path);
  const approvals = Object.keys(fieldsOf(fieldsOf(configOf({ ...site, scope: 'global' }).hooks).state));
  return approvals.some((key) => key.startsWith(`${path}:`))
    ? { name: 'trust', status: 'warn', message: messages.notAsked({ file }), fix: messages.askIt() }
    : failed('trust', messages.untrusted({ file, events: HOOKS.events.join(', ') }), messages.trustFolder());
}
