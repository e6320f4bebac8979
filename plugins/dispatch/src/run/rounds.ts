// The stages, again and again while a worker can mend what they refuse, and then the way into the user's tree.

import { join } from 'node:path';
import { waitingChoices } from '@keelson/contracts/choices';
import { reportOf, type WordedBlock } from '@keelson/contracts/kernel';
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { WriteJournal } from '@keelson/workspace/write-journal';
import { type Driver, keepPatch, laneFile, record } from '../lanes/driver.ts';
import { feedbackOn } from '../lanes/judge.ts';
import { messages } from '../messages.ts';
import { laneIn, laneUpdate, progressIn, recordsIn } from '../records.ts';
import { tasksOf } from '../tasks.ts';
import { patchFileOf } from './account.ts';
import { apply, conflicts } from './apply.ts';

/** A user who keeps editing the run's files is not waited for. */
const MAX_REBASES = 3;
const DELIVERY = 'delivery';

/**
 * Leaves the run closed, unless it waits for a person's choice. A file that the user is editing is not written under
 * their hands: it is merged only once they have resumed the run.
 */
export async function carryOut(driver: Driver, isResumed: boolean): Promise<void> {
  const { run } = driver;
  for (let rebases = 0; ; rebases++) {
    const passed = await verify(driver);
    if (!passed && waitingChoices(run).length > 0) return;
    if (!passed) return void (await run.close());
    let contested = contestedNow(driver);
    if (contested.files.length === 0) {
      if (!isDone(await run.close())) return;
      // Closing takes a moment, in which the user may have saved a file.
      contested = contestedNow(driver);
      if (contested.files.length === 0) return deliver(driver);
    }
    if (isResumed && rebases < MAX_REBASES && (await rebase(driver, contested))) continue;
    const reason = messages.conflict({ files: contested.files.slice(0, 5).join(', ') });
    return void (await run.close({ verdict: 'blocked', reason }));
  }
}

/** A refusal goes back to a worker, until the work passes, stops changing, or runs out of tries. */
async function verify(driver: Driver): Promise<boolean> {
  const { run, terms } = driver;
  if (!(await run.advance('Thinking'))) return false;
  for (let earlier: string | undefined; ; ) {
    const { repairs = 0 } = recordsIn(run);
    // A worker may crash on its own earlier change. The report must then still show what was wrong with that.
    if (await run.advance('Verification', { keepGoing: repairs > 0 })) return true;
    const { blocks } = reportOf(run.state);
    const { merged } = recordsIn(run);
    const isHopeless = merged === earlier || blocks.some(({ repairOwner }) => repairOwner === 'user');
    if (!merged || isHopeless || repairs + 1 >= terms.attempts) return false;

    earlier = merged;
    const task = answerable(driver, blocks);
    await record(driver, { repair: { task, feedback: blocks.map(feedbackOn).join('\n\n') }, repairs: repairs + 1 });
    await run.returnTo('Execution', messages.goingBack({ attempt: progressIn(run, task).attempt }));
  }
}

/** The task whose check failed, or else the last to change a file that the failure names, or else the merge's owner. */
function answerable({ run }: Driver, blocks: WordedBlock[]): string {
  const tasks = tasksOf(run).reverse();
  const isNamed = (path: string): boolean =>
    blocks.some(({ subject, message }) => subject === path || message.includes(path));
  const found =
    tasks.find(({ check }) => check && blocks.some(({ subject }) => subject === check)) ??
    tasks.find(({ id }) => laneIn(run, id)?.files.some(isNamed));
  return found?.id ?? tasks[0]?.mergeOwner ?? tasks[0]?.id ?? '';
}

function treesOf({ run, terms }: Driver): { base: string; tree: string } {
  const { base = terms.origin } = run.state;
  return { base, tree: recordsIn(run).tree ?? base };
}

function contestedNow(driver: Driver): { files: string[]; now: string } {
  const { workspace } = driver.context;
  const now = workspace.snapshot();
  return { now, files: conflicts(workspace, { ...treesOf(driver), now }) };
}

/** Takes the user's edits of the run's files into the run, to be verified with it. False when they do not merge. */
async function rebase(driver: Driver, { files, now }: { files: string[]; now: string }): Promise<boolean> {
  const { run, context, merger } = driver;
  const { base, tree } = treesOf(driver);
  const theirs = context.workspace.revert(base, now, new Set(files));
  const { tree: merged, clashes } = merger.merge(base, [
    { id: 'user', from: base, to: theirs },
    { id: 'run', from: base, to: tree },
  ]);
  if (theirs === base || clashes.length > 0) return false;
  await run.contribute({ base: theirs, records: { merged, tree: merged } });
  await run.returnTo('Execution', messages.rebased({ files: files.slice(0, 5).join(', ') }));
  return true;
}

async function deliver(driver: Driver): Promise<void> {
  const { run, bench, context } = driver;
  const { base, tree } = treesOf(driver);
  const patch = keepPatch(driver, patchFileOf(driver), base, tree) ?? '';
  try {
    // A check may have rewritten a file since.
    bench.show(tree);
    const changes = context.workspace.fileChanges(base, tree);
    // A tree has only a stand-in for a large or private file, so a rollback needs a copy.
    const journal = new WriteJournal(run.folder, context.workspace);
    const blobs = context.workspace.standInBlobs();
    const unstored = changes.flatMap(({ path, from = path, before = '' }) => (blobs.has(before) ? from : []));
    journal.keep(
      DELIVERY,
      unstored.map((path) => join(context.project.root, path)),
    );
    apply(changes, bench.workspace.root, context.project.root, run.folder);
    journal.settle(DELIVERY, []);
  } catch (error) {
    throw new KeelsonError(messages.notApplied({ cause: causeOf(error), patch }), 1);
  }
  await record(driver, { delivered: true });
}

/** Work that ended well and was not applied is kept lane by lane too, so that the user can take a part of it. */
export async function keepLanes(driver: Driver): Promise<void> {
  const { run } = driver;
  const updates = tasksOf(run).map(({ id }) => {
    const [lane, { from, tree }] = [laneIn(run, id), progressIn(run, id)];
    if (lane?.status !== 'done' || lane.patch) return {};
    return laneUpdate({ ...lane, patch: keepPatch(driver, laneFile(driver, id, 'changes.patch'), from, tree) });
  });
  await record(driver, Object.assign({}, ...updates));
}
