import type { Host } from '@keelson/plugin-kit';
import { asFollowUp, refusalOf } from '@keelson/plugin-kit/host';

/** With nobody to ask, Copilot refuses. It cannot end the turn from a hook. */
const CAN = { asks: true, halts: false };

export const respond: Host['respond'] = (decision, action) => {
  const { outcome, reason, context } = decision;
  const additionalContext = context.join('\n') || undefined;
  if (action?.type === 'stop')
    return outcome === 'pass' ? undefined : { decision: 'block', reason: asFollowUp(reason) };
  if (outcome === 'pass') return additionalContext && { additionalContext };
  return {
    permissionDecision: outcome === 'ask' ? 'ask' : 'deny',
    permissionDecisionReason: [refusalOf(decision, CAN), ...context].join('\n'),
  };
};

/** Copilot shows the user only what a hook reports as progress. */
export const noticeLines: NonNullable<Host['noticeLines']> = ({ outcome, reason = '', notices }) =>
  [...notices, ...(outcome === 'halt' ? [reason] : [])].map((message) => ({ type: 'progress', message }));
