import type { RunState } from '../kernel/state.ts';
import { actionKey } from './fold.ts';

/** The id of the latest call that was let through and has not ended, among those whose id starts with `signature`. */
export function callInFlight({ recent }: RunState, signature: string): string | undefined {
  const start = actionKey('tool.before', '');
  const ids = recent.flatMap(({ key, answer }) =>
    key.startsWith(start + signature) && (answer?.outcome ?? 'ask') === 'ask' ? key.slice(start.length) : [],
  );
  return ids.findLast((id) => !recent.some(({ key }) => key === actionKey('tool.after', id)));
}

/** Whether the last thing that the run heard was the start of a call that it let through. */
export function isInCall({ recent }: RunState): boolean {
  const last = recent.at(-1);
  return !!last?.key.startsWith(actionKey('tool.before', '')) && (last.answer?.outcome ?? 'ask') === 'ask';
}
