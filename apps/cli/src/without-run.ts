import type { ActionOf, Decision } from '@keelson/protocol';
import { textOf } from '@keelson/protocol';
import { kernelOf } from './invocation.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { settingsOf } from './settings.ts';

interface Inspection {
  effect: string;
  verdict: 'pass' | 'ask' | 'deny';
  reasons: { message: string }[];
}

/** When a run cannot be kept at all, a call goes on, unless the command alone is enough to stop it or `failClosed` holds. */
export async function withoutRun(
  { call }: ActionOf<'tool.before'>,
  root: string,
  why: string,
  loader: Loader,
): Promise<Decision | undefined> {
  const settings = await settingsOf(root, 'nobody', loader);
  const { mode, failClosed = mode === 'strict' } = settings.project;
  const { kind, command, dialect } = call;
  if (mode === 'observe' || (kind !== 'shell' && kind !== 'edit')) return undefined;
  const kernel = kernelOf({ ...settings, broken: undefined });
  const inspected =
    kind === 'shell' ? await kernel.call('inspect', { command, dialect }).catch(() => undefined) : undefined;
  const { effect, verdict = 'pass', reasons = [] } = (inspected?.output ?? {}) as Partial<Inspection>;
  const told = { context: [], notices: [why] };
  if (verdict !== 'pass') return { ...told, outcome: verdict, reason: `Keelson: ${reasons[0]?.message}` };
  return failClosed && effect !== 'read'
    ? { ...told, outcome: 'deny', reason: textOf(messages.strictFailure({ why })) }
    : undefined;
}
