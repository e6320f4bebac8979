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

/** The key holds nothing of this one run, so the same mistake in a later run gets the same key. */
export function scarOf(failure: Failure, changed: string[]): Lesson {
  const proposal = { status: 'proposed' as const, type: typeOf(failure), files: changed.slice(0, MAX_KEPT_FILES) };
  if (failure.kind === 'check') {
    const [command, files] = [redact(failure.command), named(changed)];
    const { attempts } = failure;
    const tests = quoted(named(failure.tests));
    const pattern = tests
      ? messages.testsPattern({ command, tests, files })
      : messages.checkPattern({ command, attempts, files });
    return {
      ...proposal,
      trigger: attempts > 1 ? 'repeated_check' : 'blocked',
      failurePattern: textOf(files ? pattern : messages.checkPatternUnchanged({ command })),
      preventionRule: textOf(files ? messages.checkRule({ command, files }) : messages.checkRuleUnchanged({ command })),
      test: command,
      nextRunReuseKey: `check:${command}:${areaOf(changed)}`,
    };
  }

  const { code, subject, message, repairAction } = failure.block;
  const why = quoted(message);
  if (failure.kind === 'halt') {
    return {
      ...proposal,
      trigger: 'halt',
      failurePattern: textOf(messages.haltPattern({ code, times: failure.times, why })),
      preventionRule: textOf(messages.haltRule({ code, repair: quoted(repairAction) })),
      test: null,
      nextRunReuseKey: `gate:${code}`,
    };
  }
  const files = subject ? [subject] : proposal.files;
  return {
    ...proposal,
    files,
    trigger: 'blocked',
    failurePattern: textOf(messages.reviewPattern({ code, why })),
    preventionRule: textOf(messages.reviewRule({ code, files: named(files) || '.' })),
    test: REVIEW_COMMAND,
    nextRunReuseKey: `finding:${code}:${areaOf(files)}`,
  };
}

const quoted = (text: Text): string => redact(textOf(text)).replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_CHARS);

export function named(paths: string[]): string {
  const listed = paths.slice(0, MAX_NAMED_FILES).join(', ');
  const count = paths.length - MAX_NAMED_FILES;
  return count > 0 ? textOf(messages.andMore({ listed, count })) : listed;
}
