// Claude Code's tools, as neutral calls.
import { isAbsolute, resolve } from 'node:path';
import type { ToolCall } from '@keelson/plugin-kit';

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};
export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

const KINDS = new Map<string, ToolCall['kind']>([
  ['Read', 'read'],
  ['NotebookRead', 'read'],
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['Write', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Bash', 'shell'],
  ['PowerShell', 'shell'],
  ['Monitor', 'shell'],
  ['Grep', 'search'],
  ['Glob', 'search'],
  ['WebFetch', 'search'],
  ['WebSearch', 'search'],
  ['ToolSearch', 'search'],
  ['AskUserQuestion', 'question'],
  ['ExitPlanMode', 'question'],
  ['Agent', 'subagent'],
  ['Task', 'subagent'],
]);

const PATH_FIELDS = ['file_path', 'notebook_path', 'path', 'filePath'];
const HOST_OWNED = /[\\/]\.claude[\\/](plans|agent-memory(-local)?|projects[\\/][^\\/]+[\\/]memory)[\\/]/;

/** An MCP tool names a local file only by an absolute path: a relative one may be in a remote repository. */
function kindOfMcpTool(tool: string, path: string | undefined): ToolCall['kind'] {
  const verb = /^mcp__.+__(read|write|edit|create)_(text_)?file$/.exec(tool)?.[1];
  if (!verb || !path || !isAbsolute(path)) return 'other';
  return verb === 'read' ? 'read' : 'edit';
}

export function callOf(id: string, tool: string, input: Fields, cwd: string, planning = false): ToolCall {
  const path = PATH_FIELDS.map((field) => stringOf(input[field])).find(Boolean);
  const kind = KINDS.get(tool) ?? kindOfMcpTool(tool, path);
  const call = { id, tool, kind, paths: path && (kind === 'read' || kind === 'edit') ? [resolve(cwd, path)] : [] };
  if (kind === 'shell') {
    const background = input.run_in_background === true || tool === 'Monitor';
    const dialect = tool === 'PowerShell' ? 'powershell' : 'bash';
    return { ...call, command: stringOf(input.command) ?? '', dialect, background };
  }
  if (kind !== 'edit') return call;
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const replacements = edits.flatMap(({ old_string: from, new_string: to, replace_all: all }) =>
    typeof from === 'string' && typeof to === 'string' ? [{ from, to, all: all === true }] : [],
  );
  return {
    ...call,
    content: stringOf(input.content),
    replacements: replacements.length > 0 ? replacements : undefined,
    // In plan mode the host lets only its plan through, wherever the user keeps those.
    hostOwned: call.paths.some((each) => HOST_OWNED.test(each) || (planning && each.endsWith('.md'))),
  };
}
