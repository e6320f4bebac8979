// Claude Code's tools, as neutral calls.
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import { type CallInput, stringOf, type ToolTable } from '@keelson/plugin-kit/host';
import { shellWords } from '@keelson/workspace';

const TOOLS: ToolTable = {
  read: ['Read', 'NotebookRead'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  shell: ['Bash', 'PowerShell', 'Monitor'],
  search: ['Grep', 'Glob', 'WebFetch', 'WebSearch', 'ToolSearch'],
  question: ['AskUserQuestion', 'ExitPlanMode'],
  subagent: ['Agent', 'Task'],
};

const HOST_OWNED = /[\\/]\.claude[\\/](plans|agent-memory(-local)?|projects[\\/][^\\/]+[\\/]memory)[\\/]/;

export function callOf(given: CallInput, planning = false): ToolCall {
  const { tool, input } = given;
  const call = toolCallOf(given, TOOLS);
  const skill = tool === 'Skill' ? stringOf(input.skill) : undefined;
  if (skill) call.uses = { kind: 'skill', name: skill.replace(/^\//, '') };
  if (tool === 'PowerShell') call.dialect = 'powershell';
  if (tool === 'ExitWorktree' && input.discard_changes === true && input.action !== 'keep') {
    call.command = `git worktree remove --force ${shellWords([given.cwd])}`;
  }
  if (tool === 'Grep' && input.output_mode === 'content') {
    const words = [...(input['-i'] ? ['-i'] : []), '-e', stringOf(input.pattern) ?? '', call.searched ?? given.cwd];
    call.command = `rg ${shellWords(words)}`;
  }
  if (tool === 'Monitor') call.background = true;
  if (call.kind === 'edit') {
    // In plan mode the host lets only its plan through, wherever the user keeps those.
    call.hostOwned = call.paths.some((path) => HOST_OWNED.test(path) || (planning && path.endsWith('.md')));
  }
  return call;
}
