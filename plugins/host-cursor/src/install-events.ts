import { fieldsOf } from '@keelson/plugin-kit/host';
import { type HookHost, loginShell } from '@keelson/plugin-kit/install';

export const HOOKS: HookHost = {
  host: 'cursor',
  title: 'Cursor',
  events: [
    'sessionStart',
    'beforeSubmitPrompt',
    'preToolUse',
    'postToolUse',
    'postToolUseFailure',
    'subagentStop',
    'afterAgentResponse',
    'stop',
    'sessionEnd',
  ],
  shell: loginShell,
  required: { version: 1 },
  entry: (_, command) => ({ command }),
  probe(event, { id, cwd, command }) {
    const base = { conversation_id: id, generation_id: id, hook_event_name: event, workspace_roots: [cwd] };
    const call = (text: string) => {
      return { tool_name: 'Shell', tool_input: { command: text }, tool_use_id: `${id}-${event}`, command: text, cwd };
    };
    if (event === 'preToolUse') {
      const stops = (answer: unknown): boolean => ['ask', 'deny'].includes(String(fieldsOf(answer).permission));
      return { payload: { ...base, ...call(command) }, stops };
    }
    const fields = /tool|shell/i.test(event) ? call('pwd') : { prompt: 'What is in this folder?', status: 'completed' };
    return { payload: { ...base, ...fields } };
  },
};
