import { FileChangeFactCard } from '@keelson/contracts/gates';
import { describeBlock, exitCodeOf, reportOf } from '@keelson/contracts/kernel';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { normalPlan, PlanPacket, planSchema } from '@keelson/contracts/spine';
import { defineOperation, EXIT, packet, type RunView, type Text, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField, runInHand } from './pick.ts';

/** About 1,500 tokens. */
const MAX_BRIEF_CHARS = 5_000;

export const plan = defineOperation({
  name: 'plan',
  summary: 'State the plan for a change. Needed only when Keelson asks: for more than three files, or sensitive work',
  input: () => z.extend(planSchema(), { run: runField() }),
  document: true,
  listed: true,
  recordsOnly: true,
  async run({ run: id, ...given }, context) {
    const stated = normalPlan(given, context.project.root, messages.thePlan());
    const run = runInHand(context, id) ?? (await context.runs.open({ request: stated.outcome, current: true }));
    await run.contribute({ packets: [packet(PlanPacket, stated, 'asserted')] });
    if (run.state.stages.Critical.status !== 'pending') await run.returnTo('Critical', messages.planStated());
    const told: Text[] = [];
    run.watch((entry) => {
      if (entry.type === 'context' && run.state.stages.Thinking.status === 'running') told.push(entry.text);
    });
    const accepted = await run.advance('Thinking');
    const brief = accepted ? briefOf(run, told) : run.state.blocks.map(describeBlock).join('\n');
    return { ...reportOf(run.state), accepted, brief };
  },
  present: ({ brief }) => brief,
  exitCode: ({ accepted, blocks }) => (accepted ? EXIT.ok : exitCodeOf({ verdict: null, blocks })),
});

/** Only what the agent could not have known: what Thinking told it, who is to do the work, and who else depends on the files. */
function briefOf(run: RunView, told: Text[]): string {
  const { advice = [] } = run.packet(RouteScoreBreakdown) ?? {};
  const lines: Text[] = [messages.planRecorded(), ...told, ...advice];
  for (const { path, consumers, overlap } of run.packet(FileChangeFactCard)?.files ?? []) {
    if (consumers?.length) lines.push(messages.usedBy({ path, consumers: consumers.slice(0, 5).join(', ') }));
    if (overlap?.length) lines.push(messages.alsoDefined({ path, overlap: overlap.slice(0, 3).join(', ') }));
  }
  let room = MAX_BRIEF_CHARS;
  return lines
    .map(textOf)
    .filter((line) => {
      room -= line.length;
      return room >= 0;
    })
    .join('\n');
}
