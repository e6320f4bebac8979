// Stages and workers as bars on one axis.
import { textOf } from '@keelson/plugin-kit';
import { termFor } from '@keelson/plugin-kit/text';
import type { StageStatus } from '@keelson/protocol';
import { words } from '../story/messages.ts';
import type { Story } from '../story/story.ts';
import { duration, type Tone } from '../story/summary.ts';
import type { Span } from '../story/timeline.ts';
import { type Content, type Html, html, prose } from './html.ts';
import { aside, mark, type Section, subheading } from './parts.ts';

const TONES: Record<StageStatus, Tone> = {
  passed: 'good',
  degraded: 'warn',
  blocked: 'bad',
  skipped: 'plain',
  running: 'plain',
  pending: 'plain',
};
const LANE_STATUS = {
  done: 'passed',
  failed: 'blocked',
  interrupted: 'degraded',
  waiting: 'pending',
  running: 'running',
  skipped: 'skipped',
} as const;

function track(name: Content, status: StageStatus, spans: Span[], notes: string[], total: number): Html {
  const share = (ms: number): string => ((100 * ms) / (total || 1)).toFixed(2);
  const bars = spans.map(
    ({ start, end, status: how }) =>
      html`<span class="bar ${TONES[how]}" style="--from:${share(start)}%;--for:${share(end - start)}%"></span>`,
  );
  const spent = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  return html`<li><span class="name">${mark(TONES[status], termFor(status))}<span>${name}</span></span><span class="track" aria-hidden="true">${bars}</span>
    <span class="spent">${spans.length > 0 ? duration(spent) : termFor(status)}</span>${aside(notes.length > 0 && notes.map((note) => html`<span class="fact">${prose(note)}</span>`))}</li>`;
}

export function timeline({ timeline: { durationMs, stages, lanes }, stages: endings, usage }: Story): Section {
  const stageTracks = stages.map(({ name, spans }, at) => {
    const { status = 'pending', notes = [] } = endings[at] ?? {};
    return track(
      name,
      status,
      spans,
      [...notes, ...(spans.length > 1 ? [textOf(words.times({ count: spans.length }))] : [])],
      durationMs,
    );
  });
  const laneTracks = lanes.map(({ task, subject, worker, status, spans }) =>
    track(
      task,
      LANE_STATUS[status],
      spans,
      [subject, worker, textOf(words.attempts({ count: spans.length }))],
      durationMs,
    ),
  );
  const tokens = usage && { input: usage.inputTokens, output: usage.outputTokens };
  const body = [
    html`<ul class="tracks">${stageTracks}</ul>`,
    laneTracks.length > 0 && [subheading(words.lanes()), html`<ul class="tracks">${laneTracks}</ul>`],
    tokens &&
      aside(
        usage.costUsd === undefined
          ? words.usage(tokens)
          : words.usageAndCost({ ...tokens, cost: usage.costUsd.toFixed(2) }),
      ),
    aside(words.timelineNote()),
  ];
  return { id: 'timeline', title: words.timeline(), body };
}
