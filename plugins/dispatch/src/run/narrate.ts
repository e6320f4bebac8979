import { LANE_RECORD, type Lane } from '@keelson/contracts/dispatch';
import { reportOf } from '@keelson/contracts/kernel';
import { lanesOf, type RunControl, textOf } from '@keelson/plugin-kit';
import { indent, oneLine, paint, stageLine } from '@keelson/plugin-kit/text';
import type { Entry } from '@keelson/protocol';
import { messages } from '../messages.ts';
import { DRAFT } from '../tasks.ts';
import { laneLine } from './account.ts';
import type { Screen } from './screen.ts';

const MAX_BLOCKS = 5;
const MAX_LINES = 12;

/** Prints each stage and lane as it ends. Returns the last notice of the closed run, which is its closure. */
export function narrate(run: RunControl, screen: Screen): () => string | undefined {
  let closure: string | undefined;
  screen.print(`${paint('bold', oneLine(run.state.request.split('\n')[0] ?? '', 100))}\n`);
  run.watch((entry) => {
    if (entry.type === 'records' && entry.plugin === 'dispatch' && !run.state.closed) {
      const changed = Object.entries(entry.values).filter(([key]) => key.startsWith(LANE_RECORD));
      for (const [, lane] of changed) tellOfLane(lane as Lane, run, screen);
    }
    if (entry.type === 'stage.ended') tellOfStage(entry, run, screen);
    if (entry.type === 'stage.returned') {
      const isRefusal = typeof entry.reason !== 'string' && entry.reason.id === messages.goingBack({ attempt: 1 }).id;
      screen.print(paint('yellow', `↩ ${textOf(isRefusal ? messages.sentBack() : entry.reason)}`));
    }
    if (entry.type === 'notice' && run.state.closed) closure = textOf(entry.text);
  });
  return () => closure;
}

function tellOfLane(lane: Lane, run: RunControl, screen: Screen): void {
  const peers = (): Lane[] => lanesOf(run).filter(({ task }) => (task === DRAFT) === (lane.task === DRAFT));
  screen.follow(peers);
  const isUnderWay = lane.attempts.at(-1)?.outcome === 'running';
  // The stage's own line says what became of a lone command.
  const isLone = lane.worker === 'command' && peers().length === 1;
  if (lane.status === 'waiting') {
    const isRedone = lane.attempts.at(-1)?.outcome === 'passed';
    if (isRedone) screen.print(paint('yellow', `  ↩ ${textOf(messages.redone({ task: oneLine(lane.task, 40) }))}`));
  } else if (!isLone && !(isUnderWay && screen.isLive)) screen.print(laneLine(lane, peers()));
}

function tellOfStage(entry: Entry & { type: 'stage.ended' }, run: RunControl, screen: Screen): void {
  const notes = entry.notes.map(textOf);
  screen.stop();
  screen.print(stageLine({ name: entry.stage, status: entry.status, notes }));
  const blocks = entry.status === 'blocked' ? reportOf(run.state).blocks.slice(0, MAX_BLOCKS) : [];
  for (const { message, repairOwner, repairAction } of blocks) {
    // The stage's own line may already have said the first.
    const lines = message.split('\n').filter((line) => line.trim() && !notes.includes(line.replace(/\.$/, '')));
    screen.print(
      indent([...lines.slice(0, MAX_LINES), ...(repairOwner === 'user' ? [repairAction] : [])].join('\n'), 4),
    );
  }
}
