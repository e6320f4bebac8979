// Codex's tools, as neutral calls. Hooks call the shell `Bash`, and transcripts use the model's names.
import { resolve } from 'node:path';
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import type { CallInput, ToolTable } from '@keelson/plugin-kit/host';

const TOOLS: ToolTable = {
  shell: ['Bash', 'exec_command', 'shell_command', 'shell'],
  patch: ['apply_patch'],
  read: ['view_image', 'read_file'],
  search: ['web_search', 'tool_search', 'grep_files', 'list_dir'],
  question: ['request_user_input'],
  subagent: ['spawn_agent'],
};

/** A command that is only a patch in a quoted heredoc. Codex starts no shell for it, and reports no end of it. */
const PATCH_COMMAND = /^\s*(?:cd +([\w./@-]+) *&& *)?apply_?patch *<< *(['"])(\w+)\2\n/;

export function callOf(given: CallInput): ToolCall {
  const call = toolCallOf(given, TOOLS);
  if (call.command === undefined) return call;
  const [opening, folder = '.', , mark = ''] = PATCH_COMMAND.exec(call.command) ?? [];
  const lines = opening ? call.command.slice(opening.length).trimEnd().split('\n') : [];
  if (opening && lines.indexOf(mark) === lines.length - 1) {
    const input = { command: lines.slice(0, -1).join('\n') };
    return toolCallOf({ id: given.id, tool: 'apply_patch', input, cwd: resolve(given.cwd, folder) }, TOOLS);
  }
  return { ...call, openEnded: true, dialect: process.platform === 'win32' ? 'powershell' : 'bash' };
}
