// What `doctor` checks for every host alike.

import { existsSync } from 'node:fs';
import type { Diagnosis } from '@keelson/contracts/kernel';
import { isKeelsonError, type Text } from '@keelson/protocol';
import { findProgram } from '@keelson/workspace/programs';
import { readConsent } from '../consent.ts';
import type { Invocation } from '../invocation.ts';
import { launcherFile, readLauncher } from '../launcher.ts';
import { knownHosts } from './hosts.ts';
import { messages } from './messages.ts';
import { installationAt } from './records.ts';
import { GLOBAL, MARKETPLACE, placeOf, planHosts } from './setup.ts';

export const runFix = (command: string): Text => messages.runCommand({ command });

/** The command that writes the launcher again, and installs nowhere new. */
export const repairCommand = (root: string): string => {
  if (installationAt(root)) return 'keelson init';
  if (installationAt(GLOBAL)) return 'keelson init --global';
  return installationAt(MARKETPLACE) ? 'keelson marketplace' : 'keelson init';
};

export function checkLauncher(ownEntry: string, root: string): Diagnosis {
  const fault = (message: Text, status: Diagnosis['status'] = 'fail'): Diagnosis => {
    return { name: 'launcher', status, message, fix: runFix(repairCommand(root)) };
  };
  const launcher = readLauncher();
  if (!launcher) return fault(messages.noLauncher({ file: launcherFile() }));
  if (!existsSync(launcher.entry)) return fault(messages.entryMoved(launcher));
  if (!findProgram(launcher.node, [])) return fault(messages.nodeMoved(launcher));
  if (launcher.entry !== ownEntry) return fault(messages.otherCopy(launcher), 'warn');
  return { name: 'launcher', status: 'ok', message: messages.launcherOk(launcher) };
}

export function checkSettings({ settings: { project, broken, problems } }: Invocation): Diagnosis[] {
  const { KEELSON_OFF = '0' } = process.env;
  const found: Omit<Diagnosis, 'name'>[] = problems.map(({ reason }) => ({ status: 'warn', message: reason }));
  if (broken) found.push({ status: 'fail', message: broken.text, fix: messages.correctConfig() });
  if (readConsent(project.root).off)
    found.push({ status: 'fail', message: messages.offHere(), fix: runFix('keelson on') });
  if (KEELSON_OFF && KEELSON_OFF !== '0') {
    found.push({ status: 'fail', message: messages.offByVariable(), fix: messages.unsetVariable() });
  }
  if (project.mode === 'observe') {
    found.push({ status: 'warn', message: messages.observing(), fix: runFix('keelson init --mode balanced') });
  }
  if (found.length === 0) found.push({ status: 'ok', message: messages.configOk({ mode: project.mode }) });
  return found.map((diagnosis) => ({ name: 'config', ...diagnosis }));
}

/** Whether `init` would change anything. */
export async function checkFiles(invocation: Invocation): Promise<Diagnosis[]> {
  const diagnoses: Diagnosis[] = [];
  for (const scope of ['project', 'global'] as const) {
    const record = installationAt(placeOf(invocation, scope));
    if (!record || invocation.settings.broken) continue;
    const fix = runFix(scope === 'global' ? 'keelson init --global' : 'keelson init');
    try {
      const hosts = (await knownHosts(invocation)).filter(({ name }) => record.hosts.includes(name));
      const stale = (await planHosts(invocation, scope, hosts, record)).changes.filter(
        ({ path }) => path !== launcherFile(),
      );
      const message = stale[0] && messages.outdated({ count: stale.length, file: stale[0].name });
      if (message) diagnoses.push({ name: 'files', status: 'warn', message, fix });
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      diagnoses.push({ name: 'files', status: 'fail', message: error.text });
    }
  }
  return diagnoses;
}
