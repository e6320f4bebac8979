// A question of strategy gets a frame for its answer, and no lane that builds.

import { PlanPacket } from '@keelson/contracts/spine';
import { BUSINESS_LANES, BusinessFlowBlueprintPacket, DECISION_LANE } from '@keelson/contracts/workflow';
import { defineMessages, packet } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { reasons } from './lanes/messages.ts';
import { RouteJudgmentCard } from './packets.ts';
import { JUDGMENT_PARTS } from './read-judgment.ts';
import type { Table } from './table.ts';
import { isAboutOnePlace } from './wording.ts';

const words = defineMessages('workflow.judgment', {
  noBuild:
    'The user asked which route to take, not for a build. Answer that. Only if code is the smallest useful experiment, plan it first.',
  frame:
    'Keelson: this asks which route to take, so judge and do not build. End your answer with these labelled lines:\nValue: who gains what\nRoute 1, Route 2 (at most 3): the route. Evidence: what would prove it\nFirst experiment: the smallest test\nPass: the signal to go on\nKill: the signal to stop\nTime box: how long\nReview: when to decide',
});

/** "Should I squash or merge?" has the form of a strategy question, but nothing at stake that a card would help with. */
const WEIGHTY =
  /\b(?:build|route|direction|strateg\w+|roadmap|priorit\w+|focus|tackle|products?|features?|market|customers?|pivot|buy|launch|mvp|migrat\w+|rewrit\w+|switch\w*|architecture|stack|framework|platform|services?|microservices|apps?|where to (?:start|begin))\b|哪条路|方向|路线|先做|优先级|做什么|从哪|选型|自研|产品|迁移|重写|架构|框架|先に|方針|戦略|優先|ロードマップ|먼저|방향|전략|우선순위|로드맵/i;

/** False when the question is too small for a judgment, or a plan has since turned it into work. */
export function frameJudgment(table: Table): boolean {
  const { run } = table.context;
  const { prompt, number: turn } = run.state.turn;
  if (run.packet(PlanPacket) || !WEIGHTY.test(prompt) || isAboutOnePlace(prompt)) return false;
  table.packets.push(
    packet(BusinessFlowBlueprintPacket, {
      selected: [{ lane: DECISION_LANE, reason: reasons.judging(), dependsOn: [], files: [], tasks: [] }],
      omitted: BUSINESS_LANES.map((lane) => ({ lane, reason: reasons.routeFirst() })),
      mergeOwner: null,
      planFirst: words.noBuild(),
    }),
  );
  const isNew = table.known.judging !== turn;
  if (isNew || !run.packet(RouteJudgmentCard)) {
    const question = oneLine(prompt, 400);
    table.packets.push(packet(RouteJudgmentCard, { question, routes: [], missing: [...JUDGMENT_PARTS] }));
  }
  if (isNew) {
    table.note({ judging: turn });
    table.deal('options', { agent: words.frame() });
  }
  return true;
}
