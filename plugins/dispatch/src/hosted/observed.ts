// The lanes of an agent that works in its own host, read from the calls that its hooks logged.

import type { Lane, LaneAttempt } from '@keelson/contracts/dispatch';
import { type WorkerTask, waitsFor } from '@keelson/contracts/route';
import type { Scope } from '@keelson/contracts/spine';
import { scopeOf } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import type { Entry } from '@keelson/protocol';

type Call = Entry & { type: 'action' };

const MAIN = '';
const ASKS_FOR_BRIEF = /\blanes\s+--brief[ =](?:'([^']+)'|"([^"]+)"|([^\s;|&]+))/;

/** A subagent says which task is its own when it asks for the brief. Otherwise the files that it changed tell. */
function tasksDoneBy(calls: Call[], tasks: WorkerTask[], scopes: Scope[]): WorkerTask[] {
  const asked = calls.flatMap(({ text = '' }) => ASKS_FOR_BRIEF.exec(text)?.slice(1) ?? []);
  const named = tasks.filter(({ id }) => asked.includes(id));
  if (named.length > 0) return named;
  const edited = editsIn(calls);
  const shares = scopes.map(({ names }) => edited.filter(names).length);
  const most = Math.max(...shares);
  return tasks.filter((_, at) => most > 0 && shares[at] === most);
}

const editsIn = (calls: Call[]): string[] => [
  ...new Set(
    calls.flatMap(({ action, kind, outcome, paths = [] }) =>
      action === 'tool.after' && kind === 'edit' && outcome === 'ok' ? paths : [],
    ),
  ),
];

function attemptOf(calls: Call[], attempt: number, isOver: boolean): LaneAttempt {
  const toolCalls: Record<string, number> = {};
  for (const { action, kind } of calls)
    if (action === 'tool.after' && kind) toolCalls[kind] = (toolCalls[kind] ?? 0) + 1;
  const endedAt = isOver ? calls.at(-1)?.at : undefined;
  return { attempt, outcome: isOver ? 'passed' : 'running', startedAt: calls[0]?.at ?? '', endedAt, toolCalls };
}

/** `changed` are the run's changed paths. With `isOver`, nobody is at work any more. */
export async function observedLanes(
  run: RunView,
  tasks: WorkerTask[],
  changed: string[],
  isOver: boolean,
): Promise<Lane[]> {
  const scopes = await Promise.all(tasks.map(({ files }) => scopeOf(files)));
  const calls = run.entries().filter((entry): entry is Call => entry.type === 'action');
  const byAgent = new Map<string, Call[]>();
  for (const call of calls) {
    const own = byAgent.get(call.subagent ?? MAIN) ?? [];
    byAgent.set(call.subagent ?? MAIN, own);
    own.push(call);
  }
  const subagents = [...byAgent].flatMap(([agent, own]) =>
    agent === MAIN ? [] : { own, did: tasksDoneBy(own, tasks, scopes) },
  );
  // Not every host says when a subagent stops. One whose caller has had its answer since has stopped.
  const returns = calls.filter(({ action, kind }) => action === 'tool.after' && kind === 'subagent');
  const hasStopped = (own: Call[]): boolean =>
    isOver || own.at(-1)?.action === 'stop' || returns.some(({ seq }) => seq > (own.at(-1)?.seq ?? 0));

  return tasks.map((task, at) => {
    const { names } = scopes[at] as Scope;
    const delegated = subagents.filter(({ did }) => did.includes(task)).map(({ own }) => own);
    const inMain = (byAgent.get(MAIN) ?? []).filter(({ kind, paths = [] }) => kind === 'edit' && paths.some(names));
    const attempts =
      delegated.length > 0
        ? delegated.map((own, at) => attemptOf(own, at + 1, hasStopped(own)))
        : inMain.length > 0
          ? [attemptOf(inMain, 1, true)]
          : [];
    const files = changed.filter(names);
    const isUntouched = attempts.length === 0 && files.length === 0;
    const last = attempts.at(-1);
    return {
      ...{ v: 1, task: task.id, subject: task.subject.slice(0, 200), after: waitsFor(task), attempts, files },
      status: isUntouched ? (isOver ? 'skipped' : 'waiting') : last?.outcome === 'running' ? 'running' : 'done',
      worker: delegated.length > 0 ? 'subagent' : 'main-thread',
      startedAt: attempts[0]?.startedAt,
      endedAt: last?.endedAt,
    };
  });
}
