import type { Caller } from '@keelson/contracts/kernel';
import { createKernel, type Kernel } from '@keelson/kernel';
import type { Loader } from './loader.ts';
import type { Settings } from './settings.ts';

/** What every command is given. */
export interface Invocation {
  settings: Settings;
  loader: Loader;
  /** The folder of `-C`, else the present one. Paths in arguments start from it. */
  folder: string;
  json: boolean;
  /** The agent session whose shell this is, if any. */
  caller: Caller | undefined;
}

/** What a command comes to. */
export interface Result {
  output: unknown;
  text(): string;
  exitCode?: number;
}

export function kernelOf({ project, plugins, problems, broken }: Settings, surface: 'cli' | 'mcp' = 'cli'): Kernel {
  if (broken) throw broken;
  return createKernel({ project, plugins, problems, surface, env: process.env });
}

/** Works whatever state the config is in, since these commands are how the user repairs it. */
export function requireUser({ settings, caller }: Invocation, command: string): void {
  kernelOf({ ...settings, plugins: [], broken: undefined }).requireUser(command, caller);
}
