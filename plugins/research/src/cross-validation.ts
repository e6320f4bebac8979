// Whether a decision on a PR, an issue or a release would survive a reviewer who replays its evidence.
import { statSync } from 'node:fs';
import type { Text } from '@keelson/plugin-kit';
import { cardOf, whyNotCounted } from './cards.ts';
import { type Cited, citationOf, cite, type Desk } from './citations.ts';
import { type Recommendation, RISK_LANES } from './inputs.ts';
import { messages } from './messages.ts';
import type { ClaimEvidenceCard, CrossValidation } from './packets.ts';

type Failure = CrossValidation['failures'][number];

const MOST_LANES = 2;

function whyStale({ source, reading, file }: Cited, { known, options, now, run }: Desk): Text | undefined {
  if (!reading) return undefined;
  if (file) {
    const changedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? now;
    return Math.floor(changedAt) > reading.at ? messages.staleFile({ source }) : undefined;
  }
  if ((known.pushedAt ?? 0) > reading.at) return messages.stalePushed({ source });
  const minutes = (now - reading.at) / 60_000;
  if (minutes > options.freshMinutes) return messages.staleOld({ source, count: Math.ceil(minutes) });
  return reading.at < Date.parse(run.state.turn.startedAt) ? messages.staleTurn({ source }) : undefined;
}

function faultOf({ claim, status, reason, falsificationStatus }: ClaimEvidenceCard): Failure | undefined {
  if (status === 'inference') return undefined;
  const message = messages.claimFails({ claim, why: reason });
  if (status !== 'verified')
    return { code: status === 'contradicted' ? 'open_contradiction' : 'unverified_claim', message };
  return falsificationStatus === 'not_tried'
    ? { code: 'no_countercheck', message: messages.noCountercheck({ claim }) }
    : undefined;
}

export function crossValidate(stated: Recommendation, desk: Desk): CrossValidation {
  const state = stated.state.map(({ source, says }) => {
    const cited = cite(source, desk);
    return { cited, says, stale: whyStale(cited, desk) };
  });
  const cards = stated.claims.map((claim) => cardOf(claim, desk));
  const lanes = RISK_LANES.filter((lane) => stated.riskLanes.includes(lane));
  const failures = [
    ...state.map(({ cited, stale }) => {
      const unread = whyNotCounted(cited);
      return unread ? { code: 'unread_state', message: unread } : stale && { code: 'stale_state', message: stale };
    }),
    ...cards.map(faultOf),
    cards.every(({ status }) => status === 'inference') && {
      code: 'only_inference',
      message: messages.onlyInference(),
    },
    lanes.length > MOST_LANES && { code: 'too_many_lanes', message: messages.tooManyLanes({ count: lanes.length }) },
  ].filter((failure) => typeof failure === 'object');

  const sources = [
    ...state.map(({ cited }) => cited),
    ...stated.claims.flatMap(({ sources }) => sources.map((source) => cite(source, desk))),
  ];
  const passed = failures.length === 0;
  return {
    kind: stated.kind,
    recommendation: stated.recommendation,
    nextAction: stated.nextAction,
    passed,
    failures,
    checkedAt: new Date(desk.now).toISOString(),
    snapshotTime: state.flatMap(({ cited }) => cited.readAt ?? []).sort()[0],
    sourceStateMatrix: state.map(({ cited, says, stale }) => ({
      ...citationOf(cited),
      says,
      fresh: cited.status === 'read' && !stale,
    })),
    confidence: !passed ? 'low' : cards.every(({ confidence }) => confidence === 'high') ? 'high' : 'medium',
    claimEvidenceCards: cards,
    contradictionLog: cards.flatMap(({ claim, counterevidence }) =>
      counterevidence.map((each) => ({ claim, ...each })),
    ),
    replayCommands: [...new Set(sources.flatMap(({ reading }) => reading?.replay ?? []))],
    primaryRiskLane: lanes[0],
    secondaryRiskLane: lanes[1],
  };
}
