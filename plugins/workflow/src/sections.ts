// The workflow's part of a report. A small fix or a question has none.

import type { ReportSection } from '@keelson/contracts/report';
import { latestRollback } from '@keelson/contracts/rollback';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { joined } from './lists.ts';
import { recordsIn } from './records.ts';
import {
  chosenLines,
  cleanupLines,
  decidedLine,
  decisionWord,
  flowOf,
  judgmentLines,
  type Line,
  orderOf,
  words,
} from './view.ts';

type Item = ReportSection['items'][number];

const TONES: Partial<Record<NonNullable<Line['decision']>, Item['tone']>> = {
  blocked: 'bad',
  escalated: 'warn',
  interrupted: 'warn',
  waiting: 'warn',
};

function itemOf({ name, decision, text, accepted }: Line): Item {
  if (!decision) return { text: words.item({ name, text }) };
  return {
    text: words.decided({ name, decision: decisionWord(decision), reason: text }),
    tone: accepted ? TONES[decision] : 'warn',
  };
}

/** What was rightly skipped takes one line. */
function decidedItems(lines: Line[]): Item[] {
  const skipped = lines.filter(({ decision, accepted }) => decision === 'skipped' && accepted);
  return [
    ...lines.filter((line) => !skipped.includes(line)).map(itemOf),
    ...(skipped.length > 0 ? [{ text: words.skipped({ names: joined(skipped.map(({ name }) => name)) }) }] : []),
  ];
}

export function sectionsOf(run: RunView, root: string): ReportSection[] {
  if (!recordsIn(run).watching && !latestRollback(run.state) && !run.packet(PlanPacket)) return [];
  const flow = flowOf(run, root);
  const order = orderOf(flow);
  return [
    { title: words.judgment(), items: judgmentLines(flow).map((text) => ({ text })) },
    { title: words.layers(), items: cleanupLines(flow).map((text) => ({ text })) },
    { title: words.roles(), items: chosenLines(flow).map(itemOf) },
    { title: words.phases(), items: decidedItems(flow.phases.map(decidedLine)) },
    {
      title: words.cards(),
      items: [...decidedItems(flow.cards.map(decidedLine)), ...(order ? [{ text: order }] : [])],
    },
  ];
}
