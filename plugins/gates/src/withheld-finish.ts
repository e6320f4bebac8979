// A host may not let the agent run `keelson finish`: nobody is there to approve it, or the user says no. Refusing the
// stop would only have the agent try again.
import { FINISH } from '@keelson/contracts/spine';
import type { ToolCall } from '@keelson/plugin-kit';
import type { Reach } from './reach.ts';
import { keelsonArguments } from './rules/own-commands.ts';

/** It does nothing else, so the host has no other reason to refuse it, and its end would be reported. */
export const isPlainFinish = (call: ToolCall, { shell }: Reach): boolean =>
  !call.openEnded &&
  !call.background &&
  !!shell?.invocations.length &&
  shell.invocations.every((invocation) => keelsonArguments(invocation)?.[0] === FINISH);
