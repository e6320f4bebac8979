import { TaskClassification } from '@keelson/contracts/intake';
import { COMPACT_FILES, PLAN, PlanPacket, scopeOfPlan } from '@keelson/contracts/spine';
import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import type { Objection, Text } from '@keelson/plugin-kit';
import { fileKind, isTestOf, pathsOf, sensitivity } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { enforces, type Gates } from '../options.ts';
import type { Reach } from '../reach.ts';
import { recordsIn } from '../records.ts';

const FILES_IN_EXAMPLE = 8;

/** Source files, and tests of no changed file. A name may not show what a test is of, so the two are not added up. */
function counted(paths: string[]): string[][] {
  const code = paths.filter((path) => fileKind(path) === 'code');
  const tests = paths.filter((path) => fileKind(path) === 'test');
  return [code, tests.filter((test) => !code.some((path) => isTestOf(test, path)))];
}

export function planCall(paths: string[]): Text {
  const files = (paths.length > 0 ? paths : ['…']).slice(0, FILES_IN_EXAMPLE).map((path) => ({ path, why: '…' }));
  return messages.planCall({ example: JSON.stringify({ outcome: '…', criteria: [{ text: '…', check: '…' }], files }) });
}

const isForced = ({ run }: Gates): boolean => run.packet(TaskClassification)?.forced === true;

/** Why the run needs a plan before any edit, if it does. */
export function whyPlanFirst(context: Gates): Text | undefined {
  if (enforces(context, 'planAlways')) return messages.planForStrict();
  if (isForced(context)) return messages.planForForced();
  if (context.run.packet(TaskClassification)?.path === 'regulated_path') return messages.planForRegulated();
  return context.run.packet(BusinessFlowBlueprintPacket)?.planFirst;
}

function whyPlan(adding: string[], all: string[], context: Gates): Text | undefined {
  for (const path of adding) {
    const kind = sensitivity(path);
    if (kind) return messages.planForSensitive({ path, kind });
  }
  const strict =
    (enforces(context, 'planAlways') || isForced(context)) && adding.some((path) => fileKind(path) !== 'generated');
  const growing = counted(all).filter((paths) => adding.some((path) => paths.includes(path)));
  if (!strict && growing.length === 0) return undefined;
  return (
    whyPlanFirst(context) ??
    (growing.some((paths) => paths.length > COMPACT_FILES) ? messages.planForMany({ limit: COMPACT_FILES }) : undefined)
  );
}

/** `adding` are the files about to be written. Calls that are still running count too: subagents work in parallel. */
export function planNeeded(adding: string[], context: Gates): Objection | undefined {
  const { run, workspace } = context;
  if (adding.length === 0 || run.packet(PlanPacket)) return undefined;
  const { authored = [], pending = [] } = recordsIn(run);
  const coming = [...pending.flatMap((call) => (call.refused ? [] : call.authored)), ...adding];
  const all = [...new Set([...authored, ...coming])];
  if (!whyPlan(adding, all, context)) return undefined;
  // Asking git takes processes, so it is asked only before a refusal. An ignored secret is still a secret.
  const ignored = new Set(workspace.ignored(all).filter((path) => !sensitivity(path)));
  const changed = changedPaths(context);
  const kept = (paths: string[]): string[] =>
    paths.filter((path) => !ignored.has(path) && (changed.has(path) || coming.includes(path)));
  return planObjection(kept(adding), kept(all), context);
}

/** A scratch file that came and went, or an edit that was undone, is not among them. */
const changedPaths = ({ run }: Gates): Set<string> =>
  new Set(run.state.base ? pathsOf(run.changes()) : recordsIn(run).authored);

function planObjection(adding: string[], all: string[], context: Gates): Objection | undefined {
  const message = whyPlan(adding, all, context);
  return message
    ? { code: 'plan_required', message, repairAction: planCall(all), repairWith: PLAN, returnToStage: 'Thinking' }
    : undefined;
}

/** A script can change files that no gate saw coming, so a finish asks again. */
export function missingPlan(context: Gates): Objection | undefined {
  const { authored = [] } = recordsIn(context.run);
  if (authored.length === 0 || context.run.packet(PlanPacket)) return undefined;
  const changed = changedPaths(context);
  const standing = authored.filter((path) => changed.has(path));
  return planObjection(standing, standing, context);
}

export async function outsidePlan({ authored }: Reach, context: Gates): Promise<Objection | undefined> {
  const plan = enforces(context, 'plannedFilesOnly') ? context.run.packet(PlanPacket) : undefined;
  if (!plan || authored.length === 0) return undefined;
  const outside = (await scopeOfPlan(plan)).outside([...(recordsIn(context.run).authored ?? []), ...authored]);
  const unplanned = authored.filter((path) => outside.includes(path));
  const ignored = unplanned.length > 0 ? context.workspace.ignored(unplanned) : [];
  const path = unplanned.find((each) => !ignored.includes(each));
  if (path === undefined) return undefined;
  return {
    code: 'outside_plan',
    subject: path,
    message: messages.outsidePlan({ path }),
    repairAction: messages.planAgain({ path }),
    repairWith: PLAN,
    returnToStage: 'Thinking',
  };
}

/** Nothing changes until the stages before Execution stand. */
export function heldStage({ writes }: Reach, { run }: Gates): Objection | undefined {
  const stage = (['Critical', 'Fetch', 'Thinking'] as const).find(
    (name) => run.state.stages[name].status === 'blocked',
  );
  const [block] = run.state.blocks;
  if (writes.length === 0 || !stage || !block) return undefined;
  return { ...block, message: messages.stageHeld({ stage, why: block.message }) };
}
