// The commands that start Keelson from a host's files. Those are committed and shared, so a command names no path of
// one machine, and does nothing for a teammate without Keelson.

/** The launcher is sourced, which spares a second shell. */
export const posixLaunch = (args: string): string =>
  `k="\${KEELSON_HOME:-$HOME/.keelson}/bin/keelson"; set -- ${args}; [ -f "$k" ] && . "$k"; command -v keelson >/dev/null || exit 0; exec keelson "$@"`;

/** The PATH picks `keelson.cmd` on Windows. `$HOME` is avoided, since Gemini CLI fills it in without quotes. */
const powerShellLaunch = (args: string): string =>
  [
    '$k = $env:KEELSON_HOME',
    'if (-not $k) { $k = Join-Path (Get-Variable HOME -ValueOnly) .keelson }',
    '$env:PATH = (Join-Path $k bin) + [IO.Path]::PathSeparator + $env:PATH',
    `if (Get-Command keelson -ErrorAction Ignore) { keelson ${args} }`,
  ].join('; ');

/**
 * One line for sh, bash, zsh, fish and PowerShell, since most hosts have one field for every system. A backslash escapes
 * nothing in PowerShell, so it runs the first half and takes the rest for a comment. To the others the first half is one
 * string, which they throw away. So that half may hold no double quote, backtick or `$(`.
 */
export function launchCommand(args: string, via?: string): string {
  const [inPowerShell, inSh] = via ? [`$env:KEELSON_VIA = '${via}'; `, `export KEELSON_VIA=${via}; `] : ['', ''];
  const powerShell = `${inPowerShell}${powerShellLaunch(args)}; exit 0`;
  // Where the host's shell is sh already, a second one is spared.
  const posix = `export KEELSON_SH='${inSh}${posixLaunch(args)}'; test "$0" = /bin/sh && eval "$KEELSON_SH"; exec /bin/sh -c "$KEELSON_SH"`;
  return `echo "\\" >$null; ${powerShell} #" >/dev/null; ${posix}`;
}
