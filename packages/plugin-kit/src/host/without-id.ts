import type { ToolCall } from '@keelson/protocol';
import { checksum, uniqueSuffix } from '@keelson/workspace';
import type { CallInput } from './tool-call.ts';

/**
 * For a host that gives its calls no id. Keelson pairs a call's end with the latest start of the same signature. With the
 * event's `time`, a start that two hooks report counts once.
 */
export function withoutId(
  call: ToolCall,
  { tool, input }: Pick<CallInput, 'tool' | 'input'>,
  time = uniqueSuffix(),
): ToolCall {
  const signature = `${checksum(JSON.stringify([tool, input])) >>> 0}@`;
  return Object.assign(call, { id: signature + time, signature });
}
