// The shells in which hosts run a hook, each as the words that come before the command.
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { Site } from '@keelson/contracts/kernel';
import { programOnPath } from './programs.ts';

export type ShellOf = (site: Pick<Site, 'env'>) => string[];

const powerShell: ShellOf = ({ env }) => [programOnPath('pwsh', env) ?? 'powershell', '-NoProfile', '-Command'];

/** PowerShell on Windows, and this shell elsewhere. */
export const shellOrPowerShell =
  (shell: string): ShellOf =>
  (site) =>
    process.platform === 'win32' ? powerShell(site) : [shell, '-c'];

/** From the system's record of the user, which `$SHELL` does not change. */
export const loginShell: ShellOf = (site) => {
  try {
    return shellOrPowerShell(userInfo().shell || '/bin/sh')(site);
  } catch {
    // A container may run as a user that has no record.
    return shellOrPowerShell('/bin/sh')(site);
  }
};

/** On Windows, the one that comes with git, or else PowerShell. */
export const posixShell: ShellOf = (site) => {
  const git = process.platform === 'win32' && programOnPath('git', site.env);
  const gitBash = git && join(dirname(git), '..', 'bin', 'bash.exe');
  return gitBash && existsSync(gitBash) ? [gitBash, '-c'] : shellOrPowerShell('/bin/sh')(site);
};
