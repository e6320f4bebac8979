import { type RunView, recordsOf } from '@keelson/plugin-kit';
import type { Request } from './request.ts';

/** The dimensions of intent that a request can leave open, and whose answer changes the work. */
export const GAPS = ['scope', 'risk', 'direction'] as const;
export type Gap = (typeof GAPS)[number];

export type Records = {
  /** The request as it stood after the prompt of that turn, which was not its first. */
  heard: { turn: number; request: Request };
  /** What the agent has found open in it. */
  unclear: Gap[];
  /** The user's latest answer in a dialog. */
  answer: { turn: number; words: string };
};

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, 'intake');
