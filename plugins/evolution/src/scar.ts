import type { ScarPacket } from '@keelson/contracts/evolution';
import { type DataOf, type Text, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import type { Failure } from './failures.ts';
import { messages } from './messages.ts';

export type Lesson = DataOf<typeof ScarPacket>;

const MAX_NAMED_FILES = 3;
const MAX_KEPT_FILES = 50;
const MAX_QUOTED_CHARS = 300;
export const REVIEW_COMMAND = 'keelson check --no-verify';

/** By the gate that stopped the agent. Any other failure is a gap in how the work was done. */
const TYPES: Record<string, Lesson['type']> = {
  protected: 'boundary-violation',
  no_verify: 'boundary-violation',
  outside_plan: 'overstep',
  destructive: 'overstep',
};

const typeOf = (failure: Failure): Lesson['type'] =>
  (failure.kind === 'halt' && TYPES[failure.block.code]) || 'process-gap';

/** The deepest folder that holds every path. */
export function areaOf(paths: string[]): string {
  const [first = [], ...rest] = paths.map((path) => path.split('/').slice(0, -1));
  const differs = first.findIndex((name, depth) => rest.some((other) => other[depth] !== name));
  return (differs < 0 ? first : first.slice(0, differs)).join('/') || '.';
}

/** What the run knows of a failure, beyond the failure itself. */
export interface Insight {
  /** The cause, in the agent's words. */
  lesson?: string;
  /** The plan's criterion whose check it was. */
  criterion?: string;
  /** A command that runs only what failed. */
  test?: string;
}

/** It holds nothing of this one run, so the same mistake in a later run gets the same key. */
export function keyOf(failure: Failure, changed: string[], { test }: Insight): string {
  if (failure.kind === 'check') return `check:${redact(test ?? failure.command)}:${areaOf(changed)}`;
  const { code, subject } = failure.block;
  return failure.kind === 'halt' ? `gate:${code}` : `finding:${code}:${areaOf(subject ? [subject] : changed)}`;
}

/** Undefined when there is nothing to say but "run the checks", which every run does anyway. */
export function scarOf(failure: Failure, changed: string[], insight: Insight): Lesson | undefined {
  const proposal = {
    status: 'proposed' as const,
    type: typeOf(failure),
    files: changed.slice(0, MAX_KEPT_FILES),
    nextRunReuseKey: keyOf(failure, changed, insight),
  };
  const lesson = insight.lesson && quoted(insight.lesson);
  if (failure.kind === 'check') {
    const [command, files] = [redact(failure.command), named(changed)];
    const { attempts } = failure;
    const tests = quoted(named(failure.tests));
    const what = quoted(insight.criterion ?? tests);
    const preventionRule = lesson || (files && what && textOf(messages.keepTrue({ files, what })));
    if (!preventionRule) return undefined;
    const pattern = tests
      ? messages.testsPattern({ command, tests, files })
      : messages.checkPattern({ command, attempts, files });
    return {
      ...proposal,
      trigger: attempts > 1 ? 'repeated_check' : 'blocked',
      failurePattern: textOf(files ? pattern : messages.checkPatternUnchanged({ command })),
      preventionRule,
      test: redact(insight.test ?? command),
    };
  }

  const { code, subject, message, repairAction } = failure.block;
  const why = quoted(message);
  if (failure.kind === 'halt') {
    return {
      ...proposal,
      trigger: 'halt',
      failurePattern: textOf(messages.haltPattern({ code, times: failure.times, why })),
      preventionRule: lesson || textOf(messages.haltRule({ code, repair: quoted(repairAction) })),
      test: null,
    };
  }
  if (!lesson) return undefined;
  return {
    ...proposal,
    files: subject ? [subject] : proposal.files,
    trigger: 'blocked',
    failurePattern: textOf(messages.reviewPattern({ code, why })),
    preventionRule: lesson,
    test: REVIEW_COMMAND,
  };
}

const quoted = (text: Text): string => redact(textOf(text)).replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_CHARS);

export function named(paths: string[]): string {
  const listed = paths.slice(0, MAX_NAMED_FILES).join(', ');
  const count = paths.length - MAX_NAMED_FILES;
  return count > 0 ? textOf(messages.andMore({ listed, count })) : listed;
}
