import { CLAUDE_FORMAT, type HookHost, loginShell } from '@keelson/plugin-kit/install';

export const HOOKS: HookHost = {
  ...CLAUDE_FORMAT,
  host: 'codex',
  title: 'Codex',
  events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'],
  shell: loginShell,
};
