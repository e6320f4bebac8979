// Copilot's tools, as neutral calls. Hooks with Claude Code's event names get its tool names too, with Copilot's fields.
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import { type CallInput, stringOf, type ToolTable, withoutId } from '@keelson/plugin-kit/host';

const TOOLS: ToolTable = {
  read: ['Read', 'view'],
  edit: ['Edit', 'Write', 'edit', 'create', 'str_replace_editor'],
  patch: ['apply_patch'],
  shell: ['Bash', 'bash', 'powershell'],
  search: ['Grep', 'Glob', 'WebFetch', 'WebSearch', 'grep', 'rg', 'glob', 'web_fetch', 'web_search'],
  question: ['AskUserQuestion', 'ask_user'],
  subagent: ['Agent', 'Task', 'task'],
};

const HOST_OWNED = /[\\/]\.copilot[\\/]session-state[\\/]/;

/** `Edit` also stands for a patch, and for a tool that can view. An MCP tool is `SERVER-TOOL`. */
function toolOf({ tool, input }: CallInput): string {
  if (tool === 'Edit' && stringOf(input.input ?? input.patch)?.includes('*** Begin Patch')) return 'apply_patch';
  if (TOOLS.edit?.includes(tool) && input.command === 'view') return 'Read';
  return tool.replace(/^(?!mcp__)(.+)-(.+)$/, 'mcp__$1__$2');
}

export function callOf(given: CallInput, time?: string): ToolCall {
  const { input } = given;
  const renamed = { content: input.file_text, old_string: input.old_str, new_string: input.new_str, ...input };
  const call = toolCallOf({ ...given, tool: toolOf(given), input: renamed }, TOOLS);
  const skill = /^skill$/i.test(given.tool) ? stringOf(input.skill) : undefined;
  if (skill) call.uses = { kind: 'skill', name: skill };
  if (call.kind === 'edit') call.hostOwned = call.paths.length > 0 && call.paths.every((path) => HOST_OWNED.test(path));
  if (call.kind === 'shell') {
    call.background = input.mode === 'async' || input.detach === true;
    if (process.platform === 'win32') call.dialect = 'powershell';
  }
  return withoutId(call, given, time);
}
