// A failure that ends two finishes of one run is a fault of the approach, not of a detail.

import { Scars } from '@keelson/contracts/evolution';
import { isWait } from '@keelson/contracts/examiner';
import type { Events } from '@keelson/contracts/kernel';
import { PlanPacket } from '@keelson/contracts/spine';
import { CHECK_FAILED } from '@keelson/contracts/verify';
import type { Contribution, Objection } from '@keelson/plugin-kit';
import { fileKind, sha256 } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Gates } from './options.ts';
import { recordsIn, type Updates } from './records.ts';
import { isHooked } from './stages.ts';

const planOf = ({ run }: Gates): string => sha256(JSON.stringify(run.packet(PlanPacket) ?? null)).slice(0, 8);

export function noteFailure({ stage, status }: Events['stage.ended'], context: Gates): Contribution | undefined {
  if (status !== 'blocked' || !['Review', 'Meta-Review', 'Verification'].includes(stage) || !isHooked(context))
    return undefined;
  const failures = { ...recordsIn(context.run).failures };
  const classes = new Map(
    context.run.state.blocks
      .filter((block) => !isWait(block))
      .map(({ code, subject }) => [[code, subject].filter(Boolean).join(': '), code]),
  );
  for (const failure of classes.keys()) failures[failure] = (failures[failure] ?? 0) + 1;
  const [failure, code] = [...classes].find(([name]) => (failures[name] ?? 0) > 1) ?? [];
  if (!failure || !code) return { records: { failures } satisfies Updates };
  const repeated = { failure, code, tree: context.workspace.snapshot(), plan: planOf(context) };
  return { records: { failures, repeated } satisfies Updates, context: [messages.failedTwice({ failure })] };
}

export function unchangedRetry(context: Gates): Objection | undefined {
  const { repeated } = recordsIn(context.run);
  if (!repeated?.tree || repeated.plan !== planOf(context) || repeated.tree !== context.workspace.snapshot())
    return undefined;
  return {
    code: 'bottom_design_failure',
    message: messages.unchangedRetry({ failure: repeated.failure }),
    repairAction: messages.rethink(),
    returnToStage: 'Thinking',
  };
}

/** A check that failed is already the test that guards its fix. Any other failure needs a new one, or a scar. */
export async function fixWithoutTest({ run, service }: Gates): Promise<Contribution | undefined> {
  const { repeated } = recordsIn(run);
  if (!repeated || repeated.code === CHECK_FAILED || run.changes().some(({ path }) => fileKind(path) === 'test'))
    return undefined;
  if (await (await service(Scars))?.wasProposedIn(run.state.id)) return undefined;
  return {
    findings: [
      { code: 'fix_without_test', severity: 'medium', message: messages.fixWithoutTest({ failure: repeated.failure }) },
    ],
  };
}
