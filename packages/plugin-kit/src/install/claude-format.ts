// Claude Code's format for hooks and their payloads, which Codex shares.
import { fieldsOf } from '../host/payload.ts';
import type { HookHost } from './examine.ts';

const isToolEvent = (event: string): boolean => event.includes('ToolUse');

export const CLAUDE_FORMAT: Pick<HookHost, 'entry' | 'probe'> = {
  entry: (event, command) => ({ ...(isToolEvent(event) && { matcher: '*' }), hooks: [{ type: 'command', command }] }),
  probe(event, { id, cwd, command }) {
    const base = { session_id: id, turn_id: id, cwd, hook_event_name: event };
    const call = (text: string) => ({
      tool_name: 'Bash',
      tool_input: { command: text },
      tool_use_id: `${id}-${event}`,
    });
    if (event === 'PreToolUse') {
      const stops = (answer: unknown): boolean =>
        ['ask', 'deny'].includes(String(fieldsOf(fieldsOf(answer).hookSpecificOutput).permissionDecision));
      return { payload: { ...base, ...call(command) }, stops };
    }
    const fields = isToolEvent(event) ? call('pwd') : { source: 'startup', prompt: 'What is in this folder?' };
    return { payload: { ...base, ...fields } };
  },
};
