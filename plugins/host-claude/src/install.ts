import { join } from 'node:path';
import {
  CLAUDE_FORMAT,
  type HookHost,
  type HostEdit,
  hooksEdit,
  type InstallSite,
  posixShell,
  type Site,
  serverEdit,
  serverEntry,
} from '@keelson/plugin-kit/install';
import { appendSection, cutSection, repositoryAt } from '@keelson/workspace';

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'];
const EVENTS = ['SessionStart', 'UserPromptSubmit', ...TOOL_EVENTS, 'Stop', 'SessionEnd'];
const LOCAL = 'settings.local.json';
const EXCLUDED = `/.claude/${LOCAL}`;

export const HOOKS: HookHost = {
  ...CLAUDE_FORMAT,
  host: 'claude',
  title: 'Claude Code',
  events: EVENTS,
  shell: posixShell,
};

export const folderOf = ({ scope, project, env }: Site): string =>
  scope === 'global' ? env.CLAUDE_CONFIG_DIR || join(project.userHome, '.claude') : join(project.root, '.claude');

/** The hook's command is the same in every file, so Claude Code runs it once. */
const hooksIn = (site: InstallSite, name: string): HostEdit =>
  hooksEdit(join(folderOf(site), name), HOOKS, site.launch('hook claude'));

export function edits(site: InstallSite): HostEdit[] {
  const shared = hooksIn(site, 'settings.json');
  // A user's own MCP servers are in a file that a running Claude Code rewrites, so that one is left alone.
  if (site.scope === 'global') return [shared];
  return [shared, serverEdit(join(site.project.root, '.mcp.json'), serverEntry('${USERPROFILE}')), ...localEdits(site)];
}

/** Started in a subfolder, Claude Code reads a repository's local settings, and not its shared ones. */
function localEdits(site: InstallSite): HostEdit[] {
  const repository = repositoryAt(site.project.root);
  if (!repository) return [];
  const exclusion: HostEdit = {
    path: join(repository.commonDir, 'info', 'exclude'),
    edit: (text) => (text.includes(EXCLUDED) ? text : appendSection(text, ['# Added by Keelson', EXCLUDED])),
    revert(text) {
      const found = /^# Added by Keelson\r?\n.*/m.exec(text);
      return found ? cutSection(text, found.index, found.index + found[0].length) : text;
    },
  };
  return [hooksIn(site, LOCAL), exclusion];
}
