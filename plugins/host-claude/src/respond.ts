import type { Action, Decision, Json } from '@keelson/plugin-kit';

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

/** A call that passes gets no `permissionDecision`: "allow" would skip the user's own permission prompt. */
export function respond({ outcome, reason, context, notices }: Decision, action?: Action): Json | undefined {
  const answer: Record<string, Json | undefined> = {};
  const hookEventName = eventOf(action);
  const additionalContext = context.join('\n') || undefined;
  if (notices.length > 0) answer.systemMessage = notices.join('\n');

  if (outcome !== 'pass' && action?.type === 'stop') return { ...answer, decision: 'block', reason };
  if (outcome === 'halt') Object.assign(answer, { continue: false, stopReason: reason });
  if (outcome !== 'pass') {
    const permissionDecision = outcome === 'ask' ? 'ask' : 'deny';
    answer.hookSpecificOutput = {
      hookEventName,
      permissionDecision,
      permissionDecisionReason: reason,
      additionalContext,
    };
  } else if (hookEventName && additionalContext) {
    answer.hookSpecificOutput = { hookEventName, additionalContext };
  }
  return Object.keys(answer).length > 0 ? answer : undefined;
}
