import type { ReviewedFinding } from '@keelson/contracts/review';
import { defineMessages } from '@keelson/plugin-kit';
import { lineOfPath } from '@keelson/workspace';
import { parse } from 'jsonc-parser';
import type { Edit } from '../diff/diff.ts';
import { quoted } from '../rule.ts';

const messages = defineMessages('review', {
  overridden:
    'This change sets the severity of {code} to {severity} for its own review. Check that a person chose that.',
});

const SEVERITY = ['plugins', 'review', 'severity'];

export const isConfig = ({ path }: Edit): boolean => /^\.keelson\/config\.jsonc?$/i.test(path);

const overridesIn = (text = ''): Record<string, unknown> => parse(text)?.plugins?.review?.severity ?? {};

/** The config applies as soon as it is saved, so a reader has to be told when the change under review brought it. */
export const newOverrides = (edits: Edit[]): ReviewedFinding[] =>
  edits.filter(isConfig).flatMap(({ path, before, after = '' }) =>
    Object.entries(overridesIn(after))
      .filter(
        ([code, severity]) => overridesIn(before)[code] !== severity && severity !== 'high' && severity !== 'critical',
      )
      .map(([code, severity]) => ({
        code: 'review_overridden',
        severity: 'medium',
        file: path,
        line: lineOfPath(after, [...SEVERITY, code]),
        message: messages.overridden({ code: quoted(code), severity: quoted(String(severity)) }),
        subject: code,
      })),
  );
