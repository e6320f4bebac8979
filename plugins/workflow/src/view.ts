// A run's workflow as data, and as sections in plain words, for both the command and the report.

import { defineMessages, type RunView, type Text, textOf } from '@keelson/plugin-kit';
import { cards as cardNames } from './cards/messages.ts';
import { type Decisions, decisionsOf } from './decisions/decide.ts';
import { decisions, phases as phaseNames } from './decisions/messages.ts';
import { layerLines } from './layers.ts';
import { joined } from './lists.ts';
import { RouteJudgmentCard } from './packets.ts';
import type { JUDGMENT_PARTS } from './read-judgment.ts';
import { recordsIn } from './records.ts';
import { names as roleNames } from './roles/messages.ts';
import { profileOf, rolesOf } from './roles/roles.ts';

export const words = defineMessages('workflow.view', {
  noRuns: 'There is no run here yet.',
  heading: 'Run {run}: {request}',
  phases: 'Phases',
  cards: 'Steps',
  roles: 'Roles',
  omittedRoles: 'Roles left out',
  judgment: 'Route judgment',
  layers: 'Layers before the clean-up',
  item: '{name}: {text}',
  decided: '{name}, {decision}: {reason}',
  order: 'In order: {cards}',
  skipped: 'Skipped: {names}',
  owned: '{reason} Owner: {names}.',
  owed: '{reason} Not accepted (score {score}): the files that changed called for it.',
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
  const lanes = rolesOf(run);
  return {
    run: run.state.id,
    request: run.state.request,
    ...decisionsOf(run, root),
    lanes,
    profiles: lanes?.selected.map((role) => profileOf(role, run)),
    routeJudgment: run.packet(RouteJudgmentCard),
    cleanup: recordsIn(run).layers,
  };
}

export type Flow = ReturnType<typeof flowOf>;
type Decided = Decisions['phases' | 'cards'][number];

export interface Line {
  name: Text;
  decision?: Decided['decision'];
  text: Text;
  accepted?: boolean;
}

export function decidedLine(decided: Decided): Line {
  const { decision, reason, score, accepted, falsification } = decided;
  return {
    name: 'phase' in decided ? phaseNames[decided.phase]() : cardNames[decided.card](),
    text: accepted ? reason : (falsification?.survived === false ? words.owed : words.unproven)({ reason, score }),
    ...{ decision, accepted },
  };
}

export const decisionWord = (decision: Decided['decision']): Text => decisions[decision]();
export const orderOf = ({ sequence }: Flow): Text | undefined =>
  sequence.length > 0
    ? words.order({ cards: sequence.map((card) => textOf(cardNames[card]())).join(' → ') })
    : undefined;

export function chosenLines({ lanes, profiles }: Flow): Line[] {
  return (lanes?.selected ?? []).map(({ lane, reason }) => {
    const names = joined(profiles?.find((each) => each.lane === lane)?.capabilityLoadout.map(({ name }) => name) ?? []);
    return { name: roleNames[lane](), text: names ? words.owned({ reason, names }) : reason };
  });
}

export function omittedLines({ lanes }: Flow): Text[] {
  const [first] = lanes?.omitted ?? [];
  return lanes && first ? [joined(lanes.omitted.map(({ lane }) => roleNames[lane]())), first.reason] : [];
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
