// Plays a saved session against the real gates, in a scratch project that stands for the one it happened in.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { manifestOf, type Plugin, type Runs } from '@keelson/contracts/kernel';
import { createKernel } from '@keelson/kernel';
import { type Action, causeOf, type Entry, KeelsonError, type Mode, textOf } from '@keelson/protocol';
import { decodeText, pathWithin, readText } from '@keelson/workspace';
import type { Invocation, Result } from '../invocation.ts';
import { messages } from '../messages.ts';
import { enabledHosts } from '../slots.ts';

const MAX_MEGABYTES = 200;

interface Stop {
  turn: number;
  event: string;
  /** The command or the file. */
  call?: string;
  code: string;
  verdict: 'deny' | 'ask';
  message: string;
}

/** Hands back the logs, which only an operation can read. */
const reader: Plugin = {
  name: 'replay',
  operations: [{ name: 'replay', summary: '', run: (_, { runs }): Runs => runs }],
};

export async function replay(file: string, asked: Mode | undefined, { settings }: Invocation): Promise<Result> {
  if (settings.broken) throw settings.broken;
  const hosts = await enabledHosts(settings.plugins);
  const transcript = readTranscript(file);
  const readings = await Promise.all(hosts.map((host) => host.replay?.(transcript) ?? []));
  const actions = readings.find((found) => found.length > 0);
  const origin = actions?.[0]?.cwd;
  if (!actions || !origin) {
    throw new KeelsonError(messages.notATranscript({ file, known: hosts.map(({ name }) => name).join(', ') }));
  }

  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'keelson-replay-')));
  try {
    const mode = asked ?? settings.project.mode;
    const project = { ...settings.project, root: join(scratch, 'project'), home: join(scratch, 'home'), mode };
    mkdirSync(project.root);
    writeFileSync(join(project.root, '.gitignore'), readText(join(settings.project.root, '.gitignore')) ?? '');
    const plugins = [...settings.plugins, { manifest: manifestOf(reader), load: async () => reader, enabled: true }];
    // The session is past and cannot comply, so each objection is recorded and the session goes on.
    const kernel = (surface: 'hook' | 'cli') => createKernel({ project, plugins, surface, env: {}, lenient: true });
    for (const action of actions.map((each) => moved(each, origin, project.root))) {
      enact(action, project.root);
      await kernel('hook').handle(action);
      const compliance = complianceIn(action);
      if (compliance)
        await kernel('cli')
          .call(...compliance)
          .catch(() => undefined);
    }
    const runs = (await kernel('cli').call('replay', {})).output as Runs;
    const entries = runs
      .ids()
      .toReversed()
      .flatMap((id) => runs.get(id).entries());
    const stops = stopsIn(JSON.parse(swap(JSON.stringify(entries), project.root, origin)));
    const count = (type: string): number => actions.filter((action) => action.type === type).length;
    const output = { mode, turns: count('prompt'), calls: count('tool.before'), stops };
    const summary = textOf(messages.replayed({ ...output, stops: stops.length }));
    return { output, text: () => [...stops.map(describe), summary].join('\n') };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

function readTranscript(file: string): string {
  try {
    if (statSync(file).size <= MAX_MEGABYTES * 1024 * 1024) return decodeText(readFileSync(file));
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file, cause: causeOf(error) }));
  }
  throw new KeelsonError(messages.tooLarge({ file, limit: `${MAX_MEGABYTES} MB` }));
}

const swap = (json: string, from: string, to: string): string =>
  json.replaceAll(JSON.stringify(from).slice(1, -1), () => JSON.stringify(to).slice(1, -1));

const moved = (action: Action, from: string, to: string): Action => JSON.parse(swap(JSON.stringify(action), from, to));

/** Makes the scratch files agree with what the call shows about the real ones. No command is run. */
function enact(action: Action, root: string): void {
  if (!('call' in action)) return;
  const { id, kind, paths, edits } = action.call;
  const wrote = action.type === 'tool.after' && action.outcome === 'ok' && kind === 'edit';
  for (const path of paths.filter((each) => pathWithin(root, each) && !pathWithin(root, each)?.startsWith('.git/'))) {
    const { content, replacements } = edits?.find((edit) => edit.path === path) ?? action.call;
    const existed =
      action.type === 'tool.before' ? replacements !== undefined : action.outcome === 'ok' && kind === 'read';
    if (!wrote && (!existed || existsSync(path))) continue;
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content ?? `${action.type} ${id}`);
    } catch {
      // The session used this name for a folder too.
    }
  }
}

/** A session that Keelson governed did plan and finish. Nothing is run again, so these stand in for those calls. */
function complianceIn(action: Action): [operation: string, input: object] | undefined {
  if (action.type !== 'tool.after') return undefined;
  const { tool, command = tool.replace('mcp__keelson__', 'keelson ') } = action.call;
  // An honest ending closes the run, and still exits with status 1.
  if (action.outcome !== 'ok' && !/ --(blocked|partial)\b/.test(command)) return undefined;
  const called = (name: string): boolean => new RegExp(`\\bkeelson(\\.cmd)?["']? ${name}\\b`).test(command);
  if (called('finish')) return ['finish', { blocked: 'replayed' }];
  return called('plan') ? ['waive', { code: 'plan_required' }] : undefined;
}

/** Each reason once in a turn: a live agent would have repaired it the first time. */
function stopsIn(entries: Entry[]): Stop[] {
  const stops = new Map<string, Stop>();
  let [turn, call]: [number, string | undefined] = [0, undefined];
  for (const entry of entries) {
    if (entry.type === 'action')
      call = entry.action === 'tool.before' ? (entry.text ?? entry.paths?.join(' ')) : undefined;
    if (entry.type === 'action' && entry.action === 'prompt') turn += 1;
    if (entry.type !== 'objection' || entry.ruling === 'waived' || !['tool.before', 'stop'].includes(entry.event))
      continue;
    const { code, subject, verdict, message } = entry.block;
    const key = [turn, code, entry.event === 'stop' ? '' : subject].join(' ');
    if (!stops.has(key)) stops.set(key, { turn, event: entry.event, call, code, verdict, message: textOf(message) });
  }
  return [...stops.values()];
}

function describe({ turn, verdict, code, call, message }: Stop): string {
  const heading = call
    ? messages.stopAtCall({ turn, verdict, code, call: call.replace(/\s+/g, ' ').slice(0, 100) })
    : messages.stopInTurn({ turn, verdict, code });
  return `${textOf(heading)}\n  ${message}`;
}
