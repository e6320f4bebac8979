// The notices of a run that is under way: its start, what was found, its route, and what holds it up.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { EXAMINATION_DUE } from '@keelson/contracts/examiner';
import { FileChangeFactCard } from '@keelson/contracts/gates';
import { GraphSlicePacket } from '@keelson/contracts/graphify';
import { TaskClassification } from '@keelson/contracts/intake';
import type { Events } from '@keelson/contracts/kernel';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { CapabilityGapPacket, DispatchBoard, RouteScoreBreakdown, WorkerTaskPackets } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import type { Message, Stage } from '@keelson/protocol';
import { goalOf, isPlanned } from './goal.ts';
import { messages } from './messages.ts';
import type { Notice } from './notice.ts';
import { beyondThePlan, replanned } from './scope.ts';
import { brief, type Voice } from './voice.ts';

const HELD: Partial<Record<Stage, () => Message>> = {
  Critical: messages.heldEarly,
  Fetch: messages.heldEarly,
  Thinking: messages.heldEarly,
  Execution: messages.heldExecution,
  Review: messages.heldReview,
  'Meta-Review': messages.heldReview,
  Verification: messages.heldVerification,
};

export function progress({ stage, status }: Events['stage.ended'], run: RunView, voice: Voice): Notice | undefined {
  if (!isPlanned(run) || status === 'skipped') return undefined;
  if (status === 'blocked') return blocker(stage, run, voice);
  if (stage === 'Critical') return start(run, voice);
  if (stage === 'Fetch') return fetched(run, voice);
  if (stage === 'Thinking') return replanned(run, voice) ?? route(run, voice);
  return stage === 'Review' ? beyondThePlan(run, voice) : undefined;
}

function fetched(run: RunView, voice: Voice): Notice {
  const planned = run.packet(PlanPacket)?.files.map(({ path }) => path) ?? [];
  const others = (paths: string[], known: string[]): string[] =>
    [...new Set(paths)].filter((path) => !known.includes(path));
  const listed = (paths: string[]) => ({ files: voice.list(paths.map((path) => brief(path, 80))) });
  const users = others(
    run.packet(FileChangeFactCard)?.files.flatMap(({ consumers }) => consumers ?? []) ?? [],
    planned,
  );
  const related = others(run.packet(GraphSlicePacket)?.hints.map(({ file }) => file) ?? [], [...planned, ...users]);
  const notes = run.packet(MemoryRecallPacket)?.hits.length ?? 0;
  return {
    key: 'fetch',
    headline: messages.fetched(),
    bullets: [
      users.length > 0 ? [messages.fetchedUsers(listed(users))] : [],
      related.length > 0 ? [messages.fetchedRelated(listed(related))] : [],
      notes > 0 ? [messages.fetchedNotes({ count: notes })] : [],
    ],
  };
}

function start(run: RunView, voice: Voice): Notice {
  const criteria = run.packet(PlanPacket)?.criteria ?? [];
  const checks = run.packet(WorkOrderPacket)?.checks ?? [];
  const doneWhen: Message[] = [];
  if (criteria.length > 0) {
    doneWhen.push(messages.doneWhenCriteria({ criteria: voice.list(criteria.map(({ text }) => brief(text, 60))) }));
  } else if (checks.length > 0) {
    doneWhen.push(messages.doneWhenChecks({ commands: voice.commands(checks), count: checks.length }));
  }
  return {
    key: 'start',
    headline: messages.start({ goal: goalOf(run) }),
    bullets: [
      doneWhen,
      run.packet(TaskClassification)?.path === 'regulated_path' ? [messages.sensitive()] : [],
      run.state.workdir ? [messages.inCopy()] : [],
    ],
  };
}

function route(run: RunView, voice: Voice): Notice {
  const board = run.packet(DispatchBoard);
  const byWorker = board ? board.carrier === 'command' : run.packet(WorkOrderPacket)?.exec !== undefined;
  const owner = board?.owner ?? run.packet(RouteScoreBreakdown)?.owner?.name;
  const files = run.packet(PlanPacket)?.files.map(({ path }) => brief(path, 80)) ?? [];
  const tasks = run.packet(WorkerTaskPackets) ?? [];
  const owners = tasks.length > 1 ? tasks.map(({ id, owner }) => brief(owner ? `${id} (${owner.name})` : id, 80)) : [];
  const handedOver =
    run.packet(RouteScoreBreakdown)?.mustDispatch ||
    new Set(tasks.map((task) => task.parallelGroup)).size < tasks.length;
  const noOwner = run.packet(CapabilityGapPacket) ? [messages.routeNoOwner()] : [];
  return {
    key: 'route',
    headline: byWorker
      ? messages.routeWorker({ count: run.packet(WorkerTaskPackets)?.length || 1 })
      : handedOver
        ? messages.routeSubagents({ count: tasks.length })
        : messages.routeAgent(),
    bullets: [
      owners.length > 0
        ? [messages.routeOwners({ owners: voice.list(owners) })]
        : owner
          ? [messages.routeOwner({ owner: brief(owner, 60) })]
          : noOwner,
      files.length > 0 ? [messages.routeFiles({ files: voice.list(files) })] : [],
    ],
  };
}

function blocker(stage: Stage, run: RunView, voice: Voice): Notice | undefined {
  const headline = HELD[stage]?.();
  const { blocks } = run.state;
  // The checks have passed by the time that an examiner is due.
  if (!headline || blocks.every(({ code }) => code === EXAMINATION_DUE)) return undefined;
  const reasons = new Set(blocks.map(({ code, subject = '' }) => `${code} ${brief(subject, 80)}`));
  return {
    key: `blocker ${[...reasons].sort().slice(0, 10).join()}`,
    headline,
    bullets: [...new Set(blocks.map(({ message }) => brief(voice.say(message), 160)))].map((why) => [why]),
  };
}
