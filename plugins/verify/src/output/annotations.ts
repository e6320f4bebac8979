// Findings and failing checks as one list, for the formats that know only messages at places.
import { isProven } from '@keelson/contracts/proof';
import { textOf } from '@keelson/plugin-kit';
import { CHECK_FAILED, NOT_PROVEN } from '../judge/verdict.ts';
import { messages } from '../messages.ts';
import { type Result, worstFirst } from './result.ts';

export interface Annotation {
  code: string;
  level: 'error' | 'warning' | 'note';
  message: string;
  file?: string;
  line?: number;
  accepted?: string;
}

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note' } as const;

export function annotationsOf({ findings, evidence, verdict, reason, proof }: Result): Annotation[] {
  const checks = evidence
    .filter(({ passed }) => !passed)
    .map(
      ({ command, reason: why = '', excerpt = '', blamed }): Annotation =>
        blamed
          ? {
              code: CHECK_FAILED,
              level: 'error',
              message: textOf(messages.checkFailed({ command, why, excerpt })).trim(),
            }
          : { code: 'check_not_passed', level: 'warning', message: textOf(messages.didNotPass({ command, why })) },
    );
  const isUnproven = verdict === 'checked' || (verdict === 'failed' && !!proof && !isProven(proof));
  const place = proof?.lines.find(({ mark }) => mark === 'never') ?? proof?.lines.find(({ mark }) => mark === 'ran');
  const unproven: Annotation = {
    ...{ code: NOT_PROVEN, level: verdict === 'failed' && reason === proof?.reason ? 'error' : 'warning' },
    ...{
      message: textOf(messages.notProven({ why: proof?.reason ?? reason ?? '' })),
      file: place?.path,
      line: place?.from,
    },
  };
  return [
    ...checks,
    ...(isUnproven ? [unproven] : []),
    ...worstFirst(findings).map(({ severity, ...finding }) => ({ ...finding, level: LEVELS[severity] })),
  ];
}
