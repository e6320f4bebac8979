// The sentences that the page and the Markdown share.

import type { Evidence } from '@keelson/contracts/verify';
import { textOf } from '@keelson/plugin-kit';
import type { Message, Verdict } from '@keelson/protocol';
import { words } from './messages.ts';
import type { Story } from './story.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

const VERDICTS: Record<Verdict | 'open', [name: () => Message, meaning: () => Message, Tone]> = {
  verified: [words.verified, words.meansVerified, 'good'],
  checked: [words.checked, words.meansChecked, 'warn'],
  partial: [words.partial, words.meansPartial, 'warn'],
  failed: [words.failed, words.meansFailed, 'bad'],
  blocked: [words.blocked, words.meansBlocked, 'bad'],
  unverified: [words.unverified, words.meansUnverified, 'warn'],
  answered: [words.answered, words.meansAnswered, 'plain'],
  open: [words.open, words.meansOpen, 'plain'],
};

export const CRITERIA: Record<Story['criteria'][number]['status'], [() => Message, Tone]> = {
  met: [words.isMet, 'good'],
  unmet: [words.isUnmet, 'bad'],
  unbound: [words.isUnbound, 'warn'],
};

export const MARKS: Record<Tone, string> = { good: '✓', warn: '!', bad: '✗', plain: '–' };

const MAX_CAUSES = 3;
const MAX_TESTS = 3;

/** `causes` are what a reviewer has to know before anything else. */
export function verdictOf(story: Story): { name: string; meaning: string; tone: Tone; causes: string[] } {
  const count = story.criteria.filter(({ status }) => status !== 'met').length;
  const [name, meaning, tone] =
    story.verdict === 'verified' && count > 0
      ? ([() => words.verifiedInPart({ count }), words.meansVerifiedInPart, 'warn'] as const)
      : VERDICTS[story.verdict ?? 'open'];
  const refusals = story.blocks.slice(0, MAX_CAUSES).map(({ message }) => message.split('\n')[0] ?? '');
  const causes = [
    ...(story.logIntact ? [] : [textOf(words.damagedLog())]),
    ...(refusals.length > 0 ? refusals : [story.reason ?? '']),
    ...story.degradations.slice(0, MAX_CAUSES).map(({ reason }) => reason),
  ];
  return { name: textOf(name()), meaning: textOf(meaning()), tone, causes: [...new Set(causes)].filter(Boolean) };
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 1000) return textOf(words.milliseconds({ count: Math.round(ms) }));
  if (seconds < 60) return textOf(words.seconds({ count: ms < 10_000 ? (ms / 1000).toFixed(1) : seconds }));
  const minutes = Math.floor(seconds / 60);
  return textOf(
    minutes < 60
      ? words.minutes({ minutes, seconds: seconds % 60 })
      : words.hours({ hours: Math.floor(minutes / 60), minutes: minutes % 60 }),
  );
}

export const factsOf = ({ counts, reason, preexisting, addedFor, durationMs }: Evidence): string[] =>
  [
    counts ? textOf(words.tests(counts)) : reason,
    counts?.failed === 0 && reason,
    duration(durationMs),
    addedFor,
    preexisting && textOf(words.preexisting()),
  ].flatMap((fact) => fact || []);

/** A check's evidence stands under the first criterion that names it. The rest are the project's other checks. */
export function proofOf({ criteria, evidence }: Story): {
  criteria: (Story['criteria'][number] & { evidence?: Evidence; note?: Message })[];
  others: Evidence[];
} {
  return {
    criteria: criteria.map((criterion) => {
      const { check, confirmed, status } = criterion;
      const found = evidence.find(({ command }) => command === check);
      if (found || confirmed)
        return { ...criterion, evidence: found, note: confirmed ? words.confirmed({ words: confirmed }) : undefined };
      return {
        ...criterion,
        note: check ? words.notRun({ command: check }) : status === 'unbound' ? words.noCheck() : undefined,
      };
    }),
    others: evidence.filter(({ command }) => !criteria.some(({ check }) => check === command)),
  };
}

export function nameOf(verdict: Story['verdict']): [Message, Tone] {
  const [name, , tone] = VERDICTS[verdict ?? 'open'];
  return [name(), tone];
}

export const someTests = (tests: string[]): string =>
  tests.slice(0, MAX_TESTS).join('; ') + (tests.length > MAX_TESTS ? '; …' : '');

/** What the tests show of the change, and the checks that could not run. */
export const notesOf = (story: Story): [Message, Tone][] => [
  ...[fixNote(story)].filter((note) => note !== undefined),
  ...story.notRun.map((check): [Message, Tone] => [words.cannotRun(check), 'plain']),
];

function fixNote({ fixEvidence, proof }: Story): [Message, Tone] | undefined {
  if (proof?.result === 'shown' && proof.tests.length > 0)
    return [words.shownBy({ tests: someTests(proof.tests) }), 'good'];
  if (proof?.result === 'ran') return [words.refactorRan(), 'good'];
  if (fixEvidence?.result === 'failed_on_old_code') return [words.failedBefore(), 'good'];
  return fixEvidence?.result === 'passed_on_old_code' ? [words.passedBefore(), 'warn'] : undefined;
}

export const wasReviewed = ({ packets }: Story): boolean =>
  packets.some(({ name, status }) => name === 'reviewPacket' && status === 'present');

export const footnote = ({ run, mode, host, tree }: Story): string =>
  [words.footer({ run, mode, host }), ...(tree ? [words.tree({ tree: tree.slice(0, 12) })] : [])].map(textOf).join(' ');
