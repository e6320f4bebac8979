// Tells the user when the work turns out to be other than they were told.

import { OUTSIDE_LANE } from '@keelson/contracts/dispatch';
import { FILE_OUTSIDE_PLAN } from '@keelson/contracts/review';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { checksum } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Notice } from './notice.ts';
import { recordsIn } from './records.ts';
import { brief, type Voice } from './voice.ts';

const BEYOND_THE_PLAN = [FILE_OUTSIDE_PLAN, OUTSIDE_LANE];

export type Terms = { outcome: string; criteria: string[]; files: string[] };

export function termsOf(run: RunView): Terms | undefined {
  const plan = run.packet(PlanPacket);
  return (
    plan && {
      outcome: brief(plan.outcome, 100),
      criteria: plan.criteria.map(({ text }) => brief(text, 60)),
      files: plan.files.map(({ path }) => path),
    }
  );
}

const without = (all: string[], others: string[]): string[] => all.filter((each) => !others.includes(each));

/** The plan was stated again. A criterion that was added only raises the bar, and is not news. */
export function replanned(run: RunView, voice: Voice): Notice | undefined {
  const [was, is] = [recordsIn(run.state).scope, termsOf(run)];
  if (!was || !is) return undefined;
  const said = (items: string[], message: typeof messages.scopeAdded) =>
    items.length > 0 ? [message({ items: voice.list(items.map((item) => brief(item, 80))) })] : [];
  const bullets = [
    was.outcome === is.outcome ? [] : [messages.scopeGoal({ goal: is.outcome })],
    [
      ...said(without(is.files, was.files), messages.scopeAdded),
      ...said(without(was.files, is.files), messages.scopeDropped),
    ],
    said(without(was.criteria, is.criteria), messages.scopeLowered),
  ];
  const key = `scope ${checksum(JSON.stringify([was, is]))}`;
  return bullets.flat().length > 0 ? { key, headline: messages.replanned(), bullets } : undefined;
}

export function beyondThePlan(run: RunView, voice: Voice): Notice | undefined {
  const found = run.state.findings.flatMap(({ finding: { code, file } }) =>
    BEYOND_THE_PLAN.includes(code) && file ? file : [],
  );
  const files = [...new Set(found)].sort();
  if (files.length === 0) return undefined;
  return {
    key: `beyond ${checksum(files.join())}`,
    headline: messages.beyond(),
    bullets: [[messages.beyondFiles({ files: voice.list(files.map((path) => brief(path, 80))) })]],
  };
}
