import { MODES } from '@keelson/protocol';
import { type Command, Option } from 'commander';
import type { Invocation, Result } from '../invocation.ts';

export function addInstallCommands(program: Command, invocation: Invocation, report: (result: Result) => void): void {
  const forHosts = (name: string): Command =>
    program
      .command(name)
      .option(
        '--host <name>',
        'claude, codex, copilot, cursor, gemini or openclaw; may be repeated',
        (host, all: string[] = []) => [...all, host],
      );
  const asking = (command: Command): Command =>
    command.option('--dry-run', 'show the full diff, and change nothing').option('-y, --yes', 'do not ask');

  asking(forHosts('init'))
    .description('Install or update Keelson in the agent hosts that are present')
    .option('--global', 'for every project of this user')
    .addOption(new Option('--mode <mode>', 'how much to enforce').choices(MODES))
    .addOption(
      new Option('--assets <where>', 'where the skill, agents and slash commands go; at first, global').choices([
        'global',
        'project',
        'none',
      ]),
    )
    .action(async (flags) => report(await (await import('./init.ts')).init(flags, invocation)));
  asking(forHosts('uninstall'))
    .description("Take Keelson out of the hosts' files, and keep everything of yours")
    .option('--global', "from this user's files, and not the project's")
    .action(async (flags) => report(await (await import('./uninstall.ts')).uninstall(flags, invocation)));
  forHosts('doctor')
    .description('Fire each installed hook, and say how to fix what a host will not run')
    .action(async ({ host }) => report(await (await import('./doctor.ts')).doctor(host, invocation)));
  asking(program.command('marketplace'))
    .description('Write a local marketplace, from which Claude Code installs Keelson as a plugin')
    .action(async (flags) =>
      report(await (await import('./marketplace.ts')).marketplace(flags, program.version() ?? '', invocation)),
    );
}
