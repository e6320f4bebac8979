import { type Action, type Decision, type Json, textOf } from '@keelson/plugin-kit';
import { refusalOf } from '@keelson/plugin-kit/host';
import { messages } from './messages.ts';

/** `result` is what the hook returns to OpenClaw. The bridge delivers `context` and `notices` where it can. */
export function respond(decision: Decision, action?: Action): Json | undefined {
  const { outcome, reason = '', context } = decision;
  // OpenClaw ends a turn that has had side effects whatever the answer, so the user must hear of it.
  const unheeded = outcome !== 'pass' && action?.type === 'stop';
  const notices = [...decision.notices, ...(unheeded ? [textOf(messages.unverified())] : [])];
  if (outcome === 'pass') return context.length + notices.length > 0 ? { context, notices } : undefined;
  const approval = {
    title: 'Keelson',
    description: reason,
    severity: 'warning',
    allowedDecisions: ['allow-once', 'deny'],
  };
  const refusal = { block: true, blockReason: refusalOf(decision, { asks: true, halts: false }) };
  const result = unheeded ? { action: 'revise', reason } : outcome === 'ask' ? { requireApproval: approval } : refusal;
  return { result, context, notices };
}
