import type { Action, Host, Json } from '@keelson/plugin-kit';
import { asFollowUp, refusalOf } from '@keelson/plugin-kit/host';
import { SIGN_OF_LIFE } from './session.ts';

/** Without a terminal, Gemini waits for ever on `ask`. */
const CAN = { asks: false, halts: true };

/** The hooks whose answer can carry text for the model. */
const EVENTS: Partial<Record<Action['type'], string>> = {
  'session.start': 'SessionStart',
  prompt: 'BeforeAgent',
  'tool.after': 'AfterTool',
};

export const respond: Host['respond'] = (decision, action) => {
  const { outcome, reason, notices } = decision;
  const context = action?.type === 'session.start' ? [SIGN_OF_LIFE, ...decision.context] : decision.context;
  const answer: Record<string, Json | undefined> = notices.length > 0 ? { systemMessage: notices.join('\n') } : {};
  const hookEventName = action && EVENTS[action.type];
  if (outcome !== 'pass') {
    if (action?.type === 'stop') return { ...answer, decision: 'deny', reason: asFollowUp(reason) };
    if (outcome === 'halt') Object.assign(answer, { continue: false, stopReason: reason });
    return { ...answer, decision: 'deny', reason: [refusalOf(decision, CAN), ...context].join('\n') };
  }
  if (hookEventName && context.length > 0) {
    answer.hookSpecificOutput = { hookEventName, additionalContext: context.join('\n') };
  }
  return Object.keys(answer).length > 0 ? answer : undefined;
};
