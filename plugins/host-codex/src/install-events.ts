import { CLAUDE_FORMAT, type HookHost } from '@keelson/plugin-kit/install';

export const HOOKS: HookHost = {
  ...CLAUDE_FORMAT,
  host: 'codex',
  title: 'Codex',
  events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'],
  entry(event, command) {
    const group = CLAUDE_FORMAT.entry(event, command);
    // Codex runs hooks in PowerShell on Windows.
    const launcher = '$k = "$(if ($env:KEELSON_HOME) { $env:KEELSON_HOME } else { "$HOME/.keelson" })/bin/keelson.cmd"';
    const via = /^export KEELSON_VIA=(\w+)/.exec(command)?.[1];
    const commandWindows = `${via ? `$env:KEELSON_VIA = '${via}'; ` : ''}${launcher}; if (Test-Path -LiteralPath $k) { & $k hook codex }`;
    return { ...group, hooks: [{ type: 'command', command, commandWindows }] };
  },
};
