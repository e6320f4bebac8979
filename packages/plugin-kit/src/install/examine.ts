// The part of `doctor` that is the same for every host with a file of command hooks.
import type { Diagnosis, Examination, HookProbe, ProbeSession, Scope, Site } from '@keelson/contracts/kernel';
import { isKeelsonError, type Text } from '@keelson/protocol';
import { lineOfNonJson, parseJsonc, pathWithin, readText } from '@keelson/workspace';
import { type Fields, fieldsOf } from '../host/payload.ts';
import { type HookSet, keelsonHooks } from './hooks.ts';
import { JsonFile } from './json-file.ts';
import { messages } from './messages.ts';
import type { ShellOf } from './shells.ts';

export interface HookFile {
  path: string;
  scope: Scope;
  /** What `init` would write there. */
  command: string;
}

export interface HookHost extends HookSet {
  title: string;
  /** The shell in which this host runs a hook. */
  shell: ShellOf;
  /** Undefined for an event that `doctor` has no payload for. */
  probe(event: string, session: ProbeSession): Pick<HookProbe, 'payload' | 'stops'> | undefined;
}

/** From the project's folder, or else from `~`. */
export function shownPath({ project }: Pick<Site, 'project'>, path: string): string {
  const inHome = pathWithin(project.userHome, path);
  return pathWithin(project.root, path) || (inHome ? `~/${inHome}` : path);
}

export const initCommand = (host: string, scope: Scope): string =>
  `keelson init --host ${host}${scope === 'global' ? ' --global' : ''}`;

/** A host's settings. A file that is missing or broken has none. */
export function settingsIn(path: string): Fields {
  try {
    return fieldsOf(parseJsonc(readText(path) ?? '', path));
  } catch {
    return {};
  }
}

/** For a host that reads nothing but plain JSON. */
export function plainJsonProblem(site: Site, path: string, host: string): Diagnosis | undefined {
  const line = lineOfNonJson(readText(path) ?? '');
  if (line === undefined) return undefined;
  const message = messages.notPlainJson({ file: shownPath(site, path), line, host });
  return { name: 'settings', status: 'fail', message, fix: messages.makePlain() };
}

/** Only a command that `init` would write is fired: a cloned repository may put anything in that file. */
export function examineHooks(site: Site, host: HookHost, files: HookFile[], session: ProbeSession): Examination {
  const examination: Examination = { probes: [], diagnoses: [] };
  const note = (status: Diagnosis['status'], message: Text, fix: Text, name = 'hooks'): void =>
    void examination.diagnoses.push({ name, status, message, fix });
  for (const { path, scope, command } of files) {
    const [text, file, init] = [readText(path) ?? '', shownPath(site, path), initCommand(host.host, scope)];
    if (!text.includes(`hook ${host.host}`)) continue;
    let json: JsonFile;
    try {
      json = new JsonFile(text, file);
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      note('fail', error.text, messages.repairFile({ host: host.title }), 'settings');
      continue;
    }
    const hooks = keelsonHooks(json, host.host);
    if (hooks.length === 0) continue;
    const missing = host.events.filter((event) => !hooks.some((hook) => hook.event === event));
    if (missing.length > 0) {
      note('fail', messages.hooksMissing({ file, events: missing.join(', ') }), messages.runInit({ init }));
    }
    for (const hook of host.events.flatMap((name) => hooks.find(({ event }) => event === name) ?? [])) {
      const { event, matcher = '' } = hook;
      const probe = host.probe(event, session);
      if (!['', '*', '.*'].includes(matcher)) {
        note('warn', messages.hookNarrowed({ event, file, matcher }), messages.removeMatcher());
      }
      if (!hook.own) note('warn', messages.handWritten({ event, file }), messages.replaceHook({ init }));
      else if (hook.command !== command)
        note('fail', messages.hookAltered({ event, file }), messages.runInit({ init }));
      else if (probe) examination.probes.push({ event, file: path, command, shell: host.shell(site), ...probe });
    }
  }
  return examination;
}
