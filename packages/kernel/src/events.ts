import type { EventName } from '@keelson/contracts/kernel';
import { STAGES } from '@keelson/protocol';

export const EVENTS: EventName[] = [
  ...STAGES,
  'session.start',
  'prompt',
  'tool.before',
  'tool.after',
  'stop',
  'session.end',
  'stage.entered',
  'stage.ended',
  'stage.returned',
  'run.closed',
  'dialog',
  'choice.asked',
  'choice.answered',
];

/** In the order that they run. */
export const LISTENER_KINDS = ['contribute', 'object', 'observe'] as const;
export type ListenerKind = (typeof LISTENER_KINDS)[number];

/** A tool hook holds up the agent, so its listeners get less time. */
export const defaultTimeLimit = (event: EventName): number => (event.startsWith('tool.') ? 2_000 : 5_000);
