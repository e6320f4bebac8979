import { resolve } from 'node:path';
import { type Action, hookAction } from '@keelson/plugin-kit';
import {
  type Fields,
  fieldsOf,
  isFollowUp,
  lastLineWith,
  requiredString,
  stringOf,
  wordsIn,
} from '@keelson/plugin-kit/host';
import { HOST } from './session.ts';
import { callOf, SHELL } from './tools.ts';

/** By Claude Code's names, whose payloads are much the same. */
const EVENTS: Record<string, string> = {
  SessionStart: 'SessionStart',
  BeforeAgent: 'UserPromptSubmit',
  BeforeTool: 'PreToolUse',
  AfterTool: 'PostToolUse',
  AfterAgent: 'Stop',
  SessionEnd: 'SessionEnd',
};

/** Without a terminal, what hooks said at the start stands before the prompt. */
const HOOK_CONTEXT = /^<hook_context>[\s\S]*?<\/hook_context>\s*/;
/** What a prompt's `@file` holds stands after it. */
const ATTACHED = /\s*--- Content from referenced files ---[\s\S]*/;

function hasFailed({ tool_name, tool_response }: Fields): boolean {
  const { error, llmContent } = fieldsOf(tool_response);
  return !!error || (tool_name === SHELL && /^Exit Code: -?[1-9]/m.test(wordsIn(llmContent).slice(-400)));
}

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  const event = EVENTS[requiredString(payload, 'hook_event_name', HOST)];
  if (!event) return undefined;
  const lastReply = (): Fields => lastLineWith(/^\{[^{]*"type":"gemini"/, payload.transcript_path);
  const { server_name, tool_name } = fieldsOf(payload.mcp_context);
  const started = resolve(stringOf(payload.cwd) ?? '.');
  const folder = payload.tool_name === SHELL ? stringOf(fieldsOf(payload.tool_input).dir_path) : undefined;
  const prompt = stringOf(payload.prompt)?.replace(HOOK_CONTEXT, '');
  const attached = [...(prompt?.match(ATTACHED)?.[0].matchAll(/^Content from @(.+):$/gm) ?? [])].map(
    ([, path = '']) => path,
  );

  const action = hookAction(
    {
      ...payload,
      hook_event_name: event === 'PostToolUse' && hasFailed(payload) ? 'PostToolUseFailure' : event,
      cwd: resolve(started, folder ?? '.'),
      tool_name: server_name ? `mcp__${server_name}__${tool_name}` : payload.tool_name,
      prompt: prompt?.replace(ATTACHED, ''),
      // The payload's own field holds all that the agent has said in this turn.
      last_assistant_message: event === 'Stop' && (wordsIn(lastReply().content) || payload.prompt_response),
    },
    {
      host: HOST,
      prompt: (text, cwd) =>
        isFollowUp(text) ? undefined : { shown: ['GEMINI.md', ...attached].map((path) => resolve(cwd, path)) },
      call: (given) => Object.defineProperty(callOf(given), 'batch', { get: () => stringOf(lastReply().id) }),
    },
  );
  return action && { ...action, started };
}
