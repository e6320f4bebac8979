// The spool's part in an agent's session: whose a job is, handing back its output, and the strict rule.

import { join } from 'node:path';
import { spoolResult } from '@keelson/contracts/spool';
import {
  type ActionOf,
  type Contribution,
  type Objection,
  type RunContext,
  recordsOf,
  type ToolCall,
  textOf,
} from '@keelson/plugin-kit';
import type { Invocation } from '@keelson/shell';
import { pathWithin, redact } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { noteOwner } from './owners.ts';
import { pulse, spoolFolder } from './places.ts';
import { describeResult, removeResult, streamsOf } from './results.ts';

type InRun = RunContext<Options>;
type Records = {
  /** The jobs whose output the agent has not seen, each with the time at which it was dropped. */
  awaited: Record<string, number>;
  /** Every job of this run, to be cleared away with its session. */
  dropped: string[];
  /** The session has heard that the spool runs. Each run takes this over. */
  told: boolean;
};

/** The name under which the watcher's own calls pass the gates. */
export const SPOOL_TOOL = 'spool';

const INPUT = /exec-spool[\\/]in[\\/](?:[\w-]+[\\/]([\p{L}\p{N}_.-]+)\.\w+(?![\w.$]))?/gu;
const REMEMBERED = 200;
const TOLD_AT_ONCE = 3;
const TOLD_BYTES = 800;
const DIRECT = ['git', 'gh', 'keelson', 'keelson.cjs', 'keelson.cmd', 'cd'];

const recordsIn = ({ run }: InRun): Partial<Records> => recordsOf<Records>(run, 'spool');
const textIn = ({ paths, command = '' }: ToolCall): string => [command, ...paths].join('\n');

const isOnlyWay = ({ options, project }: InRun): boolean => options.strict?.spoolOnly ?? project.mode === 'strict';

/** Once in a session, and only while the spool runs. */
export function tellOfSpool(context: InRun): Contribution | undefined {
  const { run, project } = context;
  if (pulse(project.root).state !== 'running') return undefined;
  const [state] = recordsIn(context).told ? [run.state] : run.earlier();
  const wasTold = state && recordsOf<Records>({ state }, 'spool').told;
  const words = [messages.isRunning(), messages.howToUse({ folder: spoolFolder(project.root) })];
  const lines = isOnlyWay(context) ? [...words, messages.onlyWay()] : words;
  return { context: wasTold ? [] : [lines.map(textOf).join(' ')], records: { told: true } };
}

export function noteJobs(action: ActionOf<'tool.before'>, context: InRun): Contribution | undefined {
  const { call } = action;
  const { root } = context.project;
  const inputs = call.kind === 'edit' || call.kind === 'shell' ? [...textIn(call).matchAll(INPUT)] : [];
  if (inputs.length === 0) return undefined;
  for (const [, id] of inputs) noteOwner(root, action, id);
  const ids = inputs.flatMap(([, id]) => id ?? []);
  const { awaited, dropped = [] } = recordsIn(context);
  const records: Partial<Records> = {
    awaited: Object.fromEntries(
      [...Object.entries(awaited ?? {}), ...ids.map((id) => [id, Date.now()])].slice(-REMEMBERED),
    ),
    dropped: [...new Set([...dropped, ...ids])].slice(-REMEMBERED),
  };
  return { records, context: pulse(root).state === 'running' ? [] : [messages.nobodyWatches()] };
}

/** A hook cannot wait for a job, so output goes back with the first call that ends after it. */
export function handBack({ call }: ActionOf<'tool.after'>, context: InRun): Contribution | undefined {
  const { root } = context.project;
  const waiting = call.tool === SPOOL_TOOL ? [] : Object.entries(recordsIn(context).awaited ?? {});
  const ended = waiting.flatMap(([id, since]) => {
    const result = spoolResult(root, id);
    return result && Date.parse(result.startedAt) >= since ? result : [];
  });
  if (ended.length === 0) return undefined;
  const text = textIn(call).replaceAll('\\', '/');
  const isRead = (id: string): boolean => text.includes(`out/${id}.`) || text.includes(`spool wait ${id}`);
  const told = ended.filter(({ id }) => !isRead(id)).slice(0, TOLD_AT_ONCE);
  const awaited = Object.fromEntries(
    waiting.filter(([id]) => !ended.some((result) => result.id === id && (isRead(id) || told.includes(result)))),
  );
  return {
    records: { awaited } satisfies Partial<Records>,
    context: told.map((result) => redact(describeResult({ ...result, ...streamsOf(root, result.id, TOLD_BYTES) }))),
  };
}

/** Other sessions may share the spool, so only this one's finished jobs go. */
export function clearAway(context: InRun): void {
  const { run, project } = context;
  const ids = [run.state, ...run.earlier()].flatMap((state) => recordsOf<Records>({ state }, 'spool').dropped ?? []);
  const shared = new Set(run.others().flatMap((state) => recordsOf<Records>({ state }, 'spool').dropped ?? []));
  for (const id of ids) if (!shared.has(id) && spoolResult(project.root, id)) removeResult(project.root, id);
}

const isDirect = ({ program, args }: Invocation): boolean =>
  DIRECT.includes(program) || (['node', 'npx'].includes(program) && /(^|[\\/])keelson(\.cjs)?$/.test(args[0] ?? ''));

/** Holds only while the spool runs: else it would leave the agent no way to run anything. */
export async function outsideSpool(
  { call, cwd }: ActionOf<'tool.before'>,
  context: InRun,
): Promise<Objection | undefined> {
  const { root, userHome: home } = context.project;
  const applies = call.kind === 'shell' && call.tool !== SPOOL_TOOL && isOnlyWay(context);
  if (!applies || pulse(root).state !== 'running') return undefined;
  const { analyse } = await import('@keelson/shell');
  const setting = { cwd, root, home, temp: [], dialect: call.dialect };
  const { invocations, reads, writes } = analyse(call.command ?? '', setting);
  const folder = spoolFolder(root);
  const staysInSpool = [...reads, ...writes.map(({ path }) => path)].every(
    (path) => pathWithin(join(root, folder), path) !== undefined,
  );
  // Dropping a job, reading its output, and a commit message in a heredoc all take a plain tool or two.
  const isPlumbing = ({ program }: Invocation): boolean =>
    staysInSpool && /^(cat|echo|printf|tee|mv|mkdir|head|tail|sleep)$/.test(program);
  const other = invocations.find((invocation) => !isDirect(invocation) && !isPlumbing(invocation));
  if (!other) return undefined;
  return {
    code: 'outside_spool',
    subject: other.program,
    message: messages.outsideSpool({ program: other.program }),
    repairAction: messages.useSpool({ folder }),
  };
}
