// `keelson hook <host>`: one payload in, one answer out. It always exits 0, as hosts take other statuses for a block.
import { dirname } from 'node:path';
import type { Host } from '@keelson/contracts/kernel';
import { checkPlugins, createKernel } from '@keelson/kernel';
import { type Action, causeOf, type Decision, isKeelsonError, KeelsonError, speech, textOf } from '@keelson/protocol';
import { learnSecrets, realPath, type Workspace } from '@keelson/workspace';
import { CONFIG_FILE } from './config.ts';
import { readConsent, type Suspect, untold, updateConsent } from './consent.ts';
import { isEcho } from './echo.ts';
import { binFolder, userHome } from './homes.ts';
import { MAX_PAYLOAD_MEGABYTES } from './input.ts';
import { projectOfLane } from './lane.ts';
import { withLauncherHint } from './launcher-hint.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { projectRoot, sessionRoot } from './root.ts';
import { type Settings, settingsOf } from './settings.ts';
import { builtInSlots, hostNamed, hostNames, type Slot } from './slots.ts';
import { learnLanguages } from './speech.ts';
import { explain, inputText, print, printError, reserveStdout } from './stdio.ts';

const SWITCH = /^\s*\/?keelson\s+(off|on)[.!]?\s*$/i;

const passing = (...notices: string[]): Decision => ({ outcome: 'pass', context: [], notices });

export async function hook(name: string | undefined, payload: Buffer | undefined, loader: Loader): Promise<never> {
  let host: Host | undefined;
  let action: Action | undefined;
  let decision = passing();
  reserveStdout();
  learnLanguages(loader);
  speech().env = process.env;
  // A plugin's stray timer or promise must not take the answer with it.
  process.on('uncaughtException', (error) => printError(`keelson: ${causeOf(error)}`));
  try {
    host = await findHost(name ?? '', loader);
    const borrower = host.borrowedBy?.(process.env);
    if (borrower) host = await findHost(borrower, loader);
    // A borrower runs the hook once for each file that holds it.
    const via = borrower ? `${name}${process.pid}` : process.env.KEELSON_VIA;
    const text = inputText(payload, MAX_PAYLOAD_MEGABYTES);
    if (!isEcho(host.name, text.trim(), via)) action = await host.translate(parsePayload(text), process.env);
    if (action) decision = await decide(action, host, loader);
    if (!host.startSession) decision = withLauncherHint(decision);
  } catch (error) {
    const isForeign = host && !isKeelsonError(error) && !hostNames(builtInSlots({})).includes(host.name);
    const fault = isForeign
      ? await (await import('./adapter-fault.ts')).adapterFault(name ?? '', action, error)
      : error;
    const notice = textOf(messages.hookFailed({ why: explain(fault) }));
    printError(notice);
    decision = passing(notice);
  }
  for (const line of host?.noticeLines?.(decision) ?? []) print(JSON.stringify(line));
  const answer = host?.respond(decision, action);
  if (answer !== undefined) print(JSON.stringify(answer));
  const kind = [action?.type, action && 'call' in action && action.call.kind, decision.outcome];
  return loader.exit(0, kind.join(' '));
}

/** The server's answer to a prompt or a tool call. It is undefined, or throws, where the hook must answer by itself. */
export async function answerInServer(
  host: Host,
  text: string,
  via: string,
  loader: Loader,
): Promise<string | undefined> {
  const began = process.uptime();
  Object.assign(speech(), { chosen: undefined, ofRun: undefined });
  const action = await host.translate(parsePayload(text), process.env);
  if (!action || !('call' in action || action.type === 'prompt')) return undefined;
  const decision = isEcho(host.name, text.trim(), via) ? passing() : await decide(action, host, loader, began);
  return JSON.stringify(host.respond(host.startSession ? decision : withLauncherHint(decision), action)) ?? '';
}

/** A process cannot load such a plugin anew when it changes, and its author may count on a process for each call. */
const needsOwnProcess = ({ external, enabled, manifest }: Slot, { type }: Action): boolean =>
  !!external &&
  enabled &&
  (type === 'prompt' || manifest.services.length > 0 || /"(tool\.|dialog)/.test(JSON.stringify(manifest.listens)));

/** The payload says which project this is, so a built-in host is found without any config. */
async function findHost(name: string, loader: Loader): Promise<Host> {
  const builtIn = builtInSlots({});
  if (hostNames(builtIn).includes(name)) return hostNamed(name, builtIn);
  return hostNamed(name, (await settingsOf(projectRoot(process.cwd()), 'nobody', loader)).plugins);
}

function parsePayload(text: string): unknown {
  if (text.trim() === '') throw new KeelsonError(messages.emptyPayload());
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new KeelsonError(messages.badPayload({ cause: causeOf(error).slice(0, 120) }));
  }
}

/** `began` is the server's age when it took the action. */
async function decide(action: Action, host: Host, loader: Loader, began = 0): Promise<Decision> {
  const { env } = process;
  if (action.type === 'session.start') host.startSession?.(binFolder(), env);
  if (env.KEELSON_OFF && env.KEELSON_OFF !== '0') return passing();
  const root = sessionRoot(action.started ?? host.projectFolder?.(env), action.cwd);
  // With hooks installed globally, a session may start anywhere. A whole disk or home folder is no project to hash.
  if (root === dirname(root) || root === realPath(userHome())) return passing();

  const switched = action.type === 'prompt' ? SWITCH.exec(action.text)?.[1]?.toLowerCase() : undefined;
  if (switched) {
    updateConsent(root, { off: switched === 'off' });
    const notice = textOf(switched === 'off' ? messages.switchedOff() : messages.switchedOn());
    return { ...passing(notice), context: [notice] };
  }
  const owner = projectOfLane(root, env);
  // The run that started a worker judges its work, so no gate holds the worker back from ending.
  if (owner && action.type === 'stop') return passing();
  const consent = readConsent(owner ?? root);
  if (consent.off) return action.type === 'session.start' ? passing(textOf(messages.switchedOff())) : passing();

  const settings = usable(await settingsOf(owner ?? root, owner ? 'nobody' : suspectAt(action), loader, consent));
  if (began > 0 && settings.plugins.some((slot) => needsOwnProcess(slot, action)))
    throw new Error('A plugin needs a process of its own.');
  settings.project.root = root;
  // Of a read, only the file's name is stored.
  if ('call' in action && action.call.kind === 'read') learnSecrets(owner ?? root, env, 'top');
  const { project, plugins, problems, broken } = settings;
  if (!plugins.some(({ manifest, enabled }) => enabled && manifest.host === host.name)) return passing();
  if (broken) problems.push({ source: CONFIG_FILE, reason: messages.configIgnored({ why: broken.message }) });
  try {
    const decision = await createKernel({
      project,
      plugins,
      problems,
      lenient: !!broken,
      began,
      workspace: began > 0 && 'call' in action ? await watchedAt(root) : undefined,
      surface: 'hook',
      env,
    }).handle(action);
    return { ...decision, notices: [...untold(owner ?? root, settings.held.map(textOf)), ...decision.notices] };
  } catch (error) {
    const refusal =
      action.type === 'tool.before' &&
      (await (await import('./without-run.ts')).withoutRun(action, root, explain(error), loader));
    if (!refusal) throw error;
    return refusal;
  }
}

const watchedAt = async (root: string): Promise<Workspace> =>
  (await import('@keelson/workspace/watched')).WatchedWorkspace.at(root);

function suspectAt(action: Action): Suspect {
  if (action.type !== 'tool.after' || !['shell', 'other'].includes(action.call.kind)) return 'user';
  return /\bgit\b.*\b(pull|merge|rebase|switch|checkout)\b|\bgh pr checkout\b/.test(
    action.call.command?.slice(0, 2_000) ?? '',
  )
    ? 'git'
    : 'agent';
}

/** Plugins that cannot run together are an error for a command. A hook goes on with the built-in ones. */
function usable(settings: Settings): Settings {
  const builtIn = settings.plugins.filter(({ external }) => !external);
  try {
    if (builtIn.length < settings.plugins.length) checkPlugins(settings.plugins);
    return settings;
  } catch (error) {
    const problems = [...settings.problems, { source: 'plugins', reason: explain(error) }];
    return { ...settings, plugins: builtIn, problems };
  }
}
