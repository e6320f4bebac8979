// A worker's answer, against the shape that its task asks for.

import type { WorkerTask } from '@keelson/contracts/route';
import { causeOf, KeelsonError, textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';

export type Reading = { value: unknown } | { problem: string };
export type Reader = (answer: string) => Promise<Reading>;

const MAX_ANSWER_CHARS = 200_000;
/** An accepted answer goes into the log, and into the briefs of later tasks. */
const MAX_OUTPUT_CHARS = 20_000;
const MAX_TRIES = 200;

function parsed(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

/** The JSON that an answer ends on. Models put words and fences around it, and commands print other things first. */
export function lastJsonIn(answer: string): { value: unknown } | undefined {
  const text = answer.slice(-MAX_ANSWER_CHARS).trim();
  const fenced = [...text.matchAll(/^```\w*[ \t]*\r?\n([\s\S]*?)^```/gm)].at(-1)?.[1];
  const whole = parsed(text) ?? (fenced === undefined ? undefined : parsed(fenced));
  if (whole) return whole;
  const starts = [...text.matchAll(/(?<=^|[\s:`])[{[]/g)].map(({ index }) => index).slice(-MAX_TRIES);
  const ends = [...text.matchAll(/[}\]]/g)].map(({ index }) => index + 1).slice(-3);
  for (const end of ends.reverse()) {
    for (const start of starts) {
      const found = parsed(text.slice(start, end));
      if (found) return found;
    }
  }
  return parsed(text.split('\n').at(-1) ?? '');
}

export const readerWith =
  (check: (value: unknown) => Promise<Reading>): Reader =>
  async (answer) => {
    const found = lastJsonIn(answer);
    return found ? check(found.value) : { problem: textOf(messages.noJson()) };
  };

/** Throws if the task's schema cannot be used. */
export async function readerOf({ id, output }: WorkerTask): Promise<Reader | undefined> {
  if (!output) return undefined;
  const { Validator } = await import('@cfworker/json-schema');
  const violations = (value: unknown): string[] => {
    try {
      const { errors } = new Validator(structuredClone(output), '2020-12', false).validate(value);
      return errors.map(({ instanceLocation, error }) => `${instanceLocation} ${error}`);
    } catch (error) {
      throw new KeelsonError(messages.badSchema({ task: id, cause: causeOf(error).split('\n')[0] ?? '' }));
    }
  };
  violations({});
  return readerWith(async (value) => {
    if (JSON.stringify(value).length > MAX_OUTPUT_CHARS) {
      return { problem: textOf(messages.answerTooLong({ limit: MAX_OUTPUT_CHARS })) };
    }
    const found = violations(value);
    return found.length > 0 ? { problem: found.slice(0, 8).join('\n') } : { value };
  });
}
