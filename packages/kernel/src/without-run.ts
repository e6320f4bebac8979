import { INSPECT, type Inspected } from '@keelson/contracts/gates';
import type { Project } from '@keelson/contracts/kernel';
import { type Decision, type ToolCall, textOf } from '@keelson/protocol';
import type { Kernel } from './kernel.ts';
import { messages } from './messages.ts';

/** When a run cannot be kept at all, a call goes on, unless the command alone is enough to stop it or `failClosed` holds. */
export async function decideWithoutRun(
  { kind, command, dialect }: ToolCall,
  why: string,
  { mode, failClosed = mode === 'strict' }: Project,
  kernel: Kernel,
): Promise<Decision | undefined> {
  if (mode === 'observe' || (kind !== 'shell' && kind !== 'edit')) return undefined;
  const inspected =
    kind === 'shell' ? await kernel.call(INSPECT, { command, dialect }).catch(() => undefined) : undefined;
  const { effect, verdict = 'pass', reasons = [] } = (inspected?.output ?? {}) as Partial<Inspected>;
  const told = { context: [], notices: [why] };
  if (verdict !== 'pass') return { ...told, outcome: verdict, reason: `Keelson: ${reasons[0]?.message}` };
  return failClosed && effect !== 'read'
    ? { ...told, outcome: 'deny', reason: textOf(messages.strictFailure({ why })) }
    : undefined;
}
