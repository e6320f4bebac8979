import type { Verification } from '@keelson/contracts/verify';
import { defineMessages, type Text, textOf } from '@keelson/plugin-kit';
import { padColumns, paint } from '@keelson/plugin-kit/text';
import type { PublicReady } from '../ready/schema.ts';
import { printable } from './terminal.ts';

export interface Readiness extends PublicReady, Pick<Verification, 'criteria' | 'userGoalDone' | 'grade'> {
  run: string;
  warnings: NonNullable<Verification['warnings']>;
}

const words = defineMessages('verify.readiness', {
  intent: 'Intent {score}',
  readiness: 'Readiness {score}',
  share: '{have} of {of}',
  nothing: 'none to count',
  criteria: 'Criteria',
  confirm: 'no check: `keelson confirm {number} --reason "…"`',
  warnings: 'Warnings',
  unclassified: 'unclassified',
  ready: 'Run {run} is public-ready.',
  notReady: 'Run {run} is not public-ready:',
});

const PARTS: Record<string, () => Text> = defineMessages('verify.part', {
  outcomeStated: 'outcome stated',
  criteriaBound: 'criteria bound',
  nonGoalsKept: 'non-goals kept',
  choicesAnswered: 'choices answered',
  criteriaMet: 'criteria met',
  filesReviewed: 'files reviewed',
  filesExercised: 'files exercised',
  findingsClosed: 'findings closed',
  warningsClassified: 'warnings classified',
});

function partLines(parts: PublicReady['intentParts']): string[] {
  return parts.map(({ name, weight, have, of }) => {
    const label = textOf(PARTS[name]?.() ?? name);
    const points = `${Math.floor(of === 0 ? weight : (weight * have) / of)}/${weight}`.padStart(5);
    return `  ${padColumns(label, 20)} ${points}  ${paint('dim', textOf(of === 0 ? words.nothing() : words.share({ have, of })))}`;
  });
}

export function readiness(ready: Readiness): string {
  const { run, criteria, warnings, blockers } = ready;
  const section = (title: string, lines: string[]): string =>
    lines.length > 0 ? [paint('bold', title), ...lines].join('\n') : '';
  const criterionLines = criteria.map(({ text, status, check, confirmed }, at) => {
    const mark = status === 'met' ? paint('green', '✓') : status === 'unmet' ? paint('red', '✗') : paint('yellow', '?');
    return `  ${mark} ${at + 1}. ${printable(text)} ${paint('dim', `(${printable(check ?? confirmed ?? textOf(words.confirm({ number: at + 1 })))})`)}`;
  });
  const warningLines = warnings.map(
    (warning) => `  ${warning.class ?? textOf(words.unclassified())}: ${printable(warning.text)}`,
  );
  return [
    section(textOf(words.intent({ score: ready.intentAmplificationScore })), partLines(ready.intentParts)),
    section(textOf(words.readiness({ score: ready.publicReadyScore })), partLines(ready.readinessParts)),
    section(textOf(words.criteria()), criterionLines),
    section(textOf(words.warnings()), warningLines),
    ready.publicReady
      ? paint('green', textOf(words.ready({ run })))
      : section(
          textOf(words.notReady({ run })),
          blockers.map(({ message }) => `  - ${message}`),
        ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
