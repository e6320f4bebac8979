// A question of strategy gets a frame for its answer, and no build.

import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { defineMessages, packet } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { RouteJudgmentCard } from './packets.ts';
import { JUDGMENT_PARTS } from './read-judgment.ts';
import type { Table } from './table.ts';

const words = defineMessages('workflow.judgment', {
  noBuild:
    'The user asked which route to take, not for a build. Answer that. Only if code is the smallest useful experiment, plan it first.',
  frame:
    'Keelson: this asks which route to take, so judge and do not build. End your answer with these labelled lines:\nValue: who gains what\nRoute 1, Route 2 (at most 3): the route. Evidence: what would prove it\nFirst experiment: the smallest test\nPass: the signal to go on\nKill: the signal to stop\nTime box: how long\nReview: when to decide',
});

export function frameJudgment(table: Table): void {
  const { run } = table.context;
  const { prompt, number: turn } = run.state.turn;
  table.packets.push(packet(BusinessFlowBlueprintPacket, { planFirst: words.noBuild() }));
  const isNew = table.known.judging !== turn;
  if (isNew || !run.packet(RouteJudgmentCard)) {
    const question = oneLine(prompt, 400);
    table.packets.push(packet(RouteJudgmentCard, { question, routes: [], missing: [...JUDGMENT_PARTS] }));
  }
  if (isNew) {
    table.note({ judging: turn });
    table.deal('options', { agent: words.frame() });
  }
}
