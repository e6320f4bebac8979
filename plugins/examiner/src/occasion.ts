// Which runs are examined without being asked. Every turn that ends asks this, so it loads nothing more.
import { TaskClassification } from '@keelson/contracts/intake';
import type { RunContext } from '@keelson/plugin-kit';
import type { Options } from './options.ts';
import { recordsIn } from './records.ts';

export function isCalledFor({ run, options: { when }, project: { mode } }: RunContext<Options>): boolean {
  if (!['session', 'order'].includes(run.state.kind) || mode === 'observe' || when === 'request') return false;
  return when === 'always' || mode === 'strict' || run.packet(TaskClassification)?.forced === true;
}

export const isInPlay = (context: RunContext<Options>): boolean =>
  isCalledFor(context) || recordsIn(context.run).examination !== undefined;
