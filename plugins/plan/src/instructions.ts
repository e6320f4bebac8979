import type { InstructionsApi } from '@keelson/contracts/skill';
import { messages } from './messages.ts';
import { enforces, type Planning } from './options.ts';
import { stampOf } from './places.ts';

export const instructionsFor = (context: Planning): InstructionsApi => ({
  always: [
    'For work that will outlast this session, add each piece with `keelson prd add "<subject>" --acceptance "<criterion>"`.',
  ],
  guide: [
    '`keelson prd list` shows the open items, `prd start` takes one, and `prd done <id> --check "<command>"` closes it.',
    'Each of a plan\'s `unknowns` holds `finish` until `keelson mutable witness <id> "<file>:<line>"` settles it.',
  ],
  duties: enforces(context, 'emptyPrd') && stampOf(context.project.root, 'prd') ? [messages.emptyPrdDuty()] : [],
});
