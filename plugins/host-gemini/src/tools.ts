// Gemini's tools, as neutral calls.
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import { type CallInput, stringOf, type ToolTable, withoutId } from '@keelson/plugin-kit/host';

export const SHELL = 'run_shell_command';

const TOOLS: ToolTable = {
  read: ['read_file'],
  edit: ['replace', 'write_file'],
  shell: [SHELL],
  search: ['grep_search', 'glob', 'list_directory', 'read_many_files', 'web_fetch', 'google_web_search'],
  question: ['ask_user', 'exit_plan_mode'],
  subagent: ['invoke_agent'],
};

const HOST_OWNED = /[\\/]\.gemini[\\/]tmp[\\/]/;

export function callOf(given: CallInput): ToolCall {
  const { tool, input } = given;
  const renamed = {
    replace_all: input.allow_multiple,
    agent_type: input.agent_name,
    ...(TOOLS.search?.includes(tool) && { path: input.dir_path }),
    // It takes its pages from a request in words.
    ...(tool === 'web_fetch' && { urls: stringOf(input.prompt)?.match(/https?:\/\/[^\s"'<>]*[^\s"'<>.,;)]/g) }),
    ...input,
  };
  const call = toolCallOf({ ...given, input: renamed }, TOOLS);
  const skill = tool === 'activate_skill' ? stringOf(input.name) : undefined;
  if (skill) call.uses = { kind: 'skill', name: skill };
  if (call.kind === 'edit') call.hostOwned = call.paths.some((path) => HOST_OWNED.test(path));
  if (call.kind === 'shell' && process.platform === 'win32') call.dialect = 'powershell';
  return withoutId(call, given);
}
