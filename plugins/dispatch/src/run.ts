// `keelson run`: a work order, from its first stage to the user's tree.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  causeOf,
  describeProblems,
  findingLine,
  KeelsonError,
  normalPlan,
  type OperationContext,
  type Plan,
  PlanPacket,
  packet,
  planSchema,
  type RunControl,
  type RunReport,
  reportOf,
  textOf,
  validate,
  WorkOrderPacket,
  type Workspace,
} from '@keelson/plugin-kit';
import { copyOf, pathWithin } from '@keelson/workspace';
import { readDocumentFile } from '@keelson/workspace/document';
import { apply, conflicts, remove } from './apply.ts';
import { messages } from './messages.ts';
import { narrate } from './narrate.ts';
import type { Order } from './order.ts';
import { type Records, recordsIn } from './records.ts';

export interface Governed extends RunReport {
  /** Whether the user's tree has the change. */
  applied: boolean;
  files: string[];
  /** The worker's change, for `git apply`. */
  patch?: string;
  summary: string;
}

export async function govern(order: Order, context: OperationContext): Promise<Governed> {
  const { workspace, runs, signal, progress } = context;
  const plan = order.plan === undefined ? undefined : await readPlan(order.plan, workspace.root);
  if (!order.exec && !(plan?.tasks?.length && plan.tasks.every(({ exec }) => exec)))
    throw new KeelsonError(messages.noWorker());

  const start = workspace.snapshot();
  const lane = copyOf(workspace);
  try {
    const run = await runs.open({ request: order.task, workdir: lane.workspace.root });
    const closure = narrate(run, progress);
    const ordered = packet(
      WorkOrderPacket,
      { exec: order.exec ?? plan?.tasks?.[0]?.exec, checks: order.check },
      'human',
    );
    await run.contribute({ packets: [ordered, ...(plan ? [packet(PlanPacket, plan, 'human')] : [])] });
    try {
      await attempt(order, run, lane.workspace);
    } catch (error) {
      await run.close({ verdict: 'blocked', reason: signal.aborted ? messages.interrupted() : causeOf(error) });
      throw error;
    }
    const delivered = await deliver(run, lane.workspace, workspace, start);
    const report = reportOf(run.state);
    const lines = [
      ...report.findings.filter(({ code }) => !report.blocks.some((block) => block.code === code)).map(findingLine),
      closure() ?? textOf(messages.closedAs({ verdict: report.verdict ?? '' })),
      ...(delivered.patch && !delivered.applied ? [textOf(messages.patchKept({ patch: delivered.patch }))] : []),
    ];
    return { ...report, ...delivered, summary: `\n${lines.join('\n')}` };
  } finally {
    lane.remove();
  }
}

async function readPlan(file: string, root: string): Promise<Plan> {
  const result = await validate(planSchema, readDocumentFile(file));
  if (!result.ok) throw new KeelsonError(messages.badPlan({ file, problems: describeProblems(result.problems) }));
  return normalPlan(result.value, root, file);
}

/** A refusal that the worker can repair goes back to it, until it passes, stops changing anything, or runs out of tries. */
async function attempt({ attempts, timeout }: Order, run: RunControl, lane: Workspace): Promise<void> {
  if (!(await run.advance('Thinking'))) return;
  let [feedback, earlier]: [string, string | undefined] = ['', undefined];
  for (let attempt = 1; ; attempt++) {
    await run.contribute({
      records: { assignment: { attempt, timeoutMs: timeout * 1000, feedback } } satisfies Partial<Records>,
    });
    // A worker may crash on its own earlier change. The report must then still show what was wrong with that.
    if (await run.advance('Verification', { keepGoing: attempt > 1 })) return;
    const { blocks } = reportOf(run.state);
    const { tree } = recordsIn(run);
    if (!tree || tree === earlier || attempt === attempts || blocks.some(({ repairOwner }) => repairOwner === 'user'))
      return;

    earlier = tree;
    feedback = blocks.map(({ message, repairAction }) => `${message}\n${repairAction}`).join('\n\n');
    // What the checks left behind is not the worker's, and must not become part of its next attempt.
    for (const { path, status } of lane.changes(tree, lane.snapshot())) if (status === 'added') remove(lane.root, path);
    await run.returnTo('Execution', messages.goingBack({ attempt }));
  }
}

async function deliver(
  run: RunControl,
  lane: Workspace,
  project: Workspace,
  start: string,
): Promise<Pick<Governed, 'applied' | 'files' | 'patch'>> {
  const { base = start } = run.state;
  const { tree = base } = recordsIn(run);
  const changes = lane.changes(base, tree);
  const files = changes.map(({ path }) => path);
  const file = join(run.folder, 'changes.patch');
  const patch = changes.length > 0 ? pathWithin(project.root, file) : undefined;
  if (patch) writeFileSync(file, lane.patch(base, tree));

  const contested = run.state.blocks.length === 0 ? conflicts(project, start, changes) : [];
  const reason = messages.conflict({ files: contested.slice(0, 5).join(', ') });
  const verdict = await run.close(contested.length > 0 ? { verdict: 'blocked', reason } : undefined);
  if (verdict !== 'verified') return { applied: false, files, patch };
  try {
    apply(changes, lane.root, project.root, run.folder);
  } catch (error) {
    throw new KeelsonError(messages.notApplied({ cause: causeOf(error), patch: patch ?? '' }), 1);
  }
  return { applied: true, files, patch };
}
