// The project's own checks, as `init` and `doctor` show them.
import type { Diagnosis } from '@keelson/contracts/kernel';
import { LIST_CHECKS, type ProjectCheck } from '@keelson/contracts/verify';
import { type Invocation, kernelOf } from '../invocation.ts';
import { messages } from './messages.ts';

/** Nothing when the plugin that runs them is off. */
export async function projectChecks({ settings }: Invocation): Promise<Diagnosis[]> {
  const answer = settings.broken
    ? undefined
    : await kernelOf(settings)
        .call(LIST_CHECKS, {})
        .catch(() => undefined);
  const checks = (answer?.output as { checks: ProjectCheck[] } | undefined)?.checks;
  if (checks?.length === 0) return [{ name: 'checks', status: 'warn', message: messages.noProjectChecks() }];
  return (checks ?? []).map(({ command, source, cannotRun }) =>
    cannotRun
      ? { name: 'checks', status: 'warn', message: messages.checkCannotRun({ command, why: cannotRun }) }
      : { name: 'checks', status: 'ok', message: messages.checkWillRun({ command, source }) },
  );
}
