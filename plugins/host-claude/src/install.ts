import { join } from 'node:path';
import type { FileEdit } from '@keelson/contracts/kernel';
import {
  CLAUDE_FORMAT,
  type HookHost,
  hooksEdit,
  type InstallSite,
  type Site,
  serverEdit,
  serverEntry,
} from '@keelson/plugin-kit/install';

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'];
const EVENTS = ['SessionStart', 'UserPromptSubmit', ...TOOL_EVENTS, 'Stop', 'SessionEnd'];

export const HOOKS: HookHost = { ...CLAUDE_FORMAT, host: 'claude', title: 'Claude Code', events: EVENTS };

export const folderOf = ({ scope, project, env }: Site): string =>
  scope === 'global' ? env.CLAUDE_CONFIG_DIR || join(project.userHome, '.claude') : join(project.root, '.claude');

/** The hook's command is the same in both scopes, so Claude Code runs it once. */
export function install(setting: Omit<InstallSite, 'env'>): FileEdit[] {
  const site = { env: process.env, ...setting };
  const settings = hooksEdit(join(folderOf(site), 'settings.json'), HOOKS, site.launch('hook claude'));
  const server = serverEdit(join(site.project.root, '.mcp.json'), serverEntry(site, '${USERPROFILE}'));
  // A user's own MCP servers are in a file that a running Claude Code rewrites, so that one is left alone.
  return site.scope === 'global' ? [settings] : [settings, server];
}
