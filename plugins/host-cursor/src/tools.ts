// Cursor's tools, as neutral calls. Its older hooks each stand for one tool, so their names are here too.
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import type { CallInput, ToolTable } from '@keelson/plugin-kit/host';

const TOOLS: ToolTable = {
  shell: ['Shell', 'beforeShellExecution', 'afterShellExecution'],
  read: ['Read', 'ReadFile', 'beforeReadFile'],
  edit: ['Write', 'StrReplace', 'Edit', 'MultiEdit', 'EditNotebook', 'afterFileEdit'],
  patch: ['ApplyPatch'],
  delete: ['Delete'],
  search: ['Grep', 'Glob', 'List', 'LS', 'SemanticSearch', 'WebSearch', 'WebFetch'],
  question: ['AskQuestion'],
  subagent: ['Task'],
};

const HOST_OWNED = /[\\/]\.cursor[\\/](plans|projects)[\\/]/;

export function callOf(given: CallInput): ToolCall {
  // Cursor does not say which server an MCP tool is from.
  const call = toolCallOf({ ...given, tool: given.tool.replace(/^MCP:/, 'mcp__cursor__') }, TOOLS);
  if (given.tool.startsWith('MCP:')) call.uses = undefined;
  if (call.kind === 'shell' && process.platform === 'win32') call.dialect = 'powershell';
  if (call.kind === 'edit') call.hostOwned = call.paths.length > 0 && call.paths.every((path) => HOST_OWNED.test(path));
  return call;
}
