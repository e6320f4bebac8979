// A run's workflow as data, and as sections in plain words, for both the command and the report.

import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { defineMessages, type RunView, type Text, textOf } from '@keelson/plugin-kit';
import { cards as cardNames } from './cards/messages.ts';
import { type Decisions, decisionsOf } from './decisions/decide.ts';
import { decisions, phases as phaseNames } from './decisions/messages.ts';
import { names as laneNames } from './lanes/messages.ts';
import { layerLines } from './layers.ts';
import { joined } from './lists.ts';
import { CleanupLayersPacket, ProjectAgentBlueprintPacket, RouteJudgmentCard } from './packets.ts';
import type { JUDGMENT_PARTS } from './read-judgment.ts';

export const words = defineMessages('workflow.view', {
  noRuns: 'There is no run here yet.',
  heading: 'Run {run}: {request}',
  phases: 'Phases',
  cards: 'Cards',
  lanes: 'Lanes',
  omitted: 'Lanes left out',
  judgment: 'Route judgment',
  layers: 'Layers before the clean-up',
  item: '{name}: {text}',
  decided: '{name}, {decision}: {reason}',
  order: 'In order: {cards}',
  skipped: 'Skipped: {names}',
  equipped: '{reason} At hand: {names}.',
  contradicted: '{reason} Not accepted (score {score}): the record contradicts it.',
  unproven: '{reason} Not accepted (score {score}): a plugin that would know is off.',
  missing: 'The answer did not state: {parts}',
});

const parts = defineMessages('workflow.part', {
  routes: 'Routes',
  route: 'Route {number}',
  evidenceNeeded: 'Evidence needed',
  valueFrame: 'Value',
  firstExperiment: 'First experiment',
  passSignal: 'Signal to go on',
  killSignal: 'Signal to stop',
  timeBox: 'Time box',
  nextReviewGate: 'Next review',
});

export function flowOf(run: RunView, root: string) {
  const blueprint = run.packet(BusinessFlowBlueprintPacket);
  const worded = <Lane extends { reason: Text }>(lane: Lane) => ({ ...lane, reason: textOf(lane.reason) });
  return {
    run: run.state.id,
    request: run.state.request,
    ...decisionsOf(run, root),
    lanes: blueprint && {
      selected: blueprint.selected.map(worded),
      omitted: blueprint.omitted.map(worded),
      mergeOwner: blueprint.mergeOwner,
    },
    profiles: run.packet(ProjectAgentBlueprintPacket)?.profiles,
    routeJudgment: run.packet(RouteJudgmentCard),
    cleanup: run.packet(CleanupLayersPacket),
  };
}

export type Flow = ReturnType<typeof flowOf>;
type Decided = Decisions['phases' | 'cards'][number];

export interface Line {
  name: Text;
  decision?: Decided['decision'];
  text: Text;
  score?: number;
  accepted?: boolean;
}

export function decidedLine(decided: Decided): Line {
  const { decision, reason, score, accepted, signals, falsification } = decided;
  const isUnknown = [...Object.values(signals), falsification.value].includes(null);
  return {
    name: 'phase' in decided ? phaseNames[decided.phase]() : cardNames[decided.card](),
    text: accepted ? reason : (isUnknown ? words.unproven : words.contradicted)({ reason, score }),
    ...{ decision, score, accepted },
  };
}

export const decisionWord = (decision: Decided['decision']): Text => decisions[decision]();
export const orderOf = ({ sequence }: Flow): Text | undefined =>
  sequence.length > 0
    ? words.order({ cards: sequence.map((card) => textOf(cardNames[card]())).join(' → ') })
    : undefined;

const laneName = (lane: string): Text => laneNames[lane as keyof typeof laneNames]?.() ?? lane;

export function chosenLines({ lanes, profiles }: Flow): Line[] {
  return (lanes?.selected ?? []).map(({ lane, reason }) => {
    const names = joined(profiles?.find((each) => each.lane === lane)?.capabilityLoadout.map(({ name }) => name) ?? []);
    return { name: laneName(lane), text: names ? words.equipped({ reason, names }) : reason };
  });
}

/** Lanes with one reason share a line. */
export function omittedLines({ lanes }: Flow): Line[] {
  const omitted = lanes?.omitted ?? [];
  return [...new Set(omitted.map(({ reason }) => reason))].map((text) => ({
    name: joined(omitted.flatMap(({ lane, reason }) => (reason === text ? laneName(lane) : []))),
    text,
  }));
}

export function judgmentLines({ routeJudgment: card }: Flow): Text[] {
  if (!card) return [];
  const line = (name: Text, text: string | undefined): Text[] => (text ? [words.item({ name, text })] : []);
  const later = ['firstExperiment', 'passSignal', 'killSignal', 'timeBox', 'nextReviewGate'] as const;
  const missing = joined(card.missing.map((part) => parts[part as (typeof JUDGMENT_PARTS)[number]]?.() ?? part));
  return [
    ...line(parts.valueFrame(), card.valueFrame),
    ...card.routes.flatMap(({ name, evidenceNeeded }, at) => [
      ...line(parts.route({ number: at + 1 }), name),
      ...line(parts.evidenceNeeded(), evidenceNeeded),
    ]),
    ...later.flatMap((part) => line(parts[part](), card[part])),
    ...(missing ? [words.missing({ parts: missing })] : []),
  ];
}

export const cleanupLines = ({ cleanup }: Flow): Text[] => (cleanup ? layerLines(cleanup) : []);
