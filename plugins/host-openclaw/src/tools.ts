// OpenClaw's tools, as neutral calls.
import { resolve } from 'node:path';
import { type ToolCall, toolCallOf } from '@keelson/plugin-kit';
import { type CallInput, stringOf, type ToolTable } from '@keelson/plugin-kit/host';
import { pathWithin } from '@keelson/workspace';

const TOOLS: ToolTable = {
  read: ['read'],
  edit: ['edit', 'write'],
  patch: ['apply_patch'],
  shell: ['exec', 'bash'],
  search: ['ls', 'grep', 'find', 'web_search', 'web_fetch', 'tool_search', 'memory_search'],
  question: ['ask_user'],
  subagent: ['sessions_spawn'],
};

/** An agent keeps its memory and its persona in its workspace. */
const HOST_OWNED = /^(memory\/.*\.md|(MEMORY|USER|SOUL|IDENTITY|HEARTBEAT|TOOLS)\.md)$/;

/** OpenClaw shows these to the model with no tool call. */
export const instructionFiles = (workspace: string): string[] => [resolve(workspace, 'AGENTS.md')];

/** `given.cwd` is the agent's workspace. A command may run elsewhere. */
export function callOf(given: CallInput): { call: ToolCall; cwd: string } {
  const call = toolCallOf(given, TOOLS);
  const isOwn = (path: string): boolean => HOST_OWNED.test(pathWithin(given.cwd, path) ?? '');
  if (call.kind === 'edit') call.hostOwned = call.paths.length > 0 && call.paths.every(isOwn);
  if (call.kind === 'shell' && process.platform === 'win32') call.dialect = 'powershell';
  return { call, cwd: resolve(given.cwd, stringOf(given.input.workdir) ?? '.') };
}
