import type { Action, Decision, Json } from '@keelson/plugin-kit';
import { asFollowUp, refusalOf } from '@keelson/plugin-kit/host';

/** The hooks whose answer has no room for context. An answer of the wrong shape would block a read. */
const MUTE = ['beforeReadFile', 'afterFileEdit', 'afterShellExecution', 'subagentStop'];

/** Cursor shows the user a message only with a refusal, so other notices are left to `keelson status` and the log. */
export function respond(decision: Decision, action?: Action): Json | undefined {
  const { outcome, reason = '', context, notices } = decision;
  if (action?.type === 'stop') return outcome === 'pass' ? undefined : { followup_message: asFollowUp(reason) };
  if (action?.type === 'tool.before') {
    if (outcome === 'pass') return undefined;
    // After `preToolUse`, Cursor runs a call that was answered with `ask`.
    const asks = action.call.tool === 'beforeShellExecution';
    return {
      permission: outcome === 'ask' && asks ? 'ask' : 'deny',
      user_message: [reason.split('\n')[0], ...notices].join('\n'),
      agent_message: [refusalOf(decision, { asks, halts: false }), ...context].join('\n'),
    };
  }
  if (!action || context.length === 0 || ('call' in action && MUTE.includes(action.call.tool))) return undefined;
  return { continue: action.type === 'prompt' || undefined, additional_context: context.join('\n') };
}
