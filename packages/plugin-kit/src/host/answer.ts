import { type Action, type Decision, type Json, textOf } from '@keelson/protocol';
import { messages } from './messages.ts';

/** What a host can do to a call, beyond refusing it. */
export interface Refusals {
  asks: boolean;
  halts: boolean;
}

/** A host that cannot ask or end the turn would run the call. So it is refused, and the agent is told to do the rest. */
export function refusalOf({ outcome, reason: why = '' }: Decision, can: Refusals): string {
  if (outcome === 'ask' && !can.asks) return textOf(messages.needsApproval({ why }));
  return outcome === 'halt' && !can.halts ? textOf(messages.endTurn({ why })) : why;
}

/** The hooks whose answer can carry text for the model. */
function eventOf(action: Action | undefined): string | undefined {
  if (action?.type === 'tool.after') return action.outcome === 'ok' ? 'PostToolUse' : 'PostToolUseFailure';
  const events: Partial<Record<Action['type'], string>> = {
    'session.start': 'SessionStart',
    prompt: 'UserPromptSubmit',
    'tool.before': 'PreToolUse',
  };
  return action && events[action.type];
}

/**
 * An answer in the format of Claude Code and Codex. A call that passes gets no `permissionDecision`: "allow" would skip
 * the user's own permission prompt.
 */
export function hookAnswer(decision: Decision, action: Action | undefined, can: Refusals): Json | undefined {
  const { outcome, reason, context, notices } = decision;
  const answer: Record<string, Json | undefined> = {};
  const hookEventName = eventOf(action);
  const additionalContext = context.join('\n') || undefined;
  const told = outcome === 'halt' && !can.halts ? [...notices, reason] : notices;
  if (told.length > 0) answer.systemMessage = told.join('\n');

  if (outcome !== 'pass' && action?.type === 'stop') return { ...answer, decision: 'block', reason };
  if (outcome === 'halt' && can.halts) Object.assign(answer, { continue: false, stopReason: reason });
  if (outcome !== 'pass') {
    answer.hookSpecificOutput = {
      hookEventName,
      permissionDecision: outcome === 'ask' && can.asks ? 'ask' : 'deny',
      permissionDecisionReason: refusalOf(decision, can),
      additionalContext,
    };
  } else if (hookEventName && additionalContext) {
    answer.hookSpecificOutput = { hookEventName, additionalContext };
  }
  return Object.keys(answer).length > 0 ? answer : undefined;
}
