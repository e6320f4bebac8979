// The commands that choose plugins or connect a host. All others are plugins' operations.
import { MODES } from '@keelson/protocol';
import { type Command, Option } from 'commander';
import { MAX_PAYLOAD_MEGABYTES, readInput } from '../input.ts';
import type { Invocation, Result } from '../invocation.ts';
import { addInstallCommands } from './install.ts';

export function addOwnCommands(program: Command, invocation: Invocation, report: (result: Result) => void): void {
  const { loader } = invocation;
  const plugins = () => import('./plugins.ts');

  addInstallCommands(program, invocation, report);
  program
    .command('hook')
    .description("Answer one of a host's hook payloads, read from stdin")
    .argument('<host>')
    .action((host: string) => loader.bundle('hook').hook(host, readInput(MAX_PAYLOAD_MEGABYTES), loader));
  program
    .command('mcp')
    .description("Serve Keelson's operations over MCP, on stdio")
    .action(async () => (await import('./mcp.ts')).serve(invocation, program.version() ?? ''));
  program
    .command('replay')
    .description("Show what the gates would have done in a host's saved session, changing nothing")
    .argument('<transcript>')
    .addOption(new Option('--mode <mode>', "instead of the project's own").choices(MODES))
    .action(async (file: string, { mode }) =>
      report(await (await import('./replay.ts')).replay(file, mode, invocation)),
    );

  const plugin = program.command('plugin').description('List, add, remove or make plugins');
  plugin
    .command('list')
    .description('Show every plugin and whether it is on')
    .action(async () => report((await plugins()).list(invocation)));
  plugin
    .command('add')
    .description('Switch on a built-in plugin, or trust and add a file, a folder or an installed package')
    .argument('<name or path>')
    .option('-y, --yes', 'accepted for scripts; the command never asks')
    .action(async (name: string) => report(await (await plugins()).add(name, invocation)));
  plugin
    .command('remove')
    .description('Switch a plugin off')
    .argument('<name or path>')
    .action(async (name: string) => report((await plugins()).remove(name, invocation)));
  plugin
    .command('new')
    .description('Make a package for a plugin of your own, with a gate, a command and tests')
    .argument('<folder>')
    .action(async (folder: string) => report((await import('./scaffold.ts')).scaffold(folder, invocation)));
  const config = program.command('config').description("Show the project's settings, or their JSON Schema");
  config
    .command('show', { isDefault: true })
    .description('Check the config, and show the settings in force')
    .action(async () => report(await (await import('./config.ts')).show(invocation)));
  config
    .command('schema')
    .description("Print the config's JSON Schema, with the options of this project's plugins")
    .action(async () => report((await import('./config.ts')).schema(invocation)));
  program
    .command('completion')
    .description('Print the script that completes commands in a shell: bash, zsh, fish or powershell')
    .argument('<shell...>')
    .addOption(new Option('--after').hideHelp())
    .action(async (words: string[], { after }) =>
      report((await import('./completion.ts')).completion(words, after ? program : undefined, invocation)),
    );
  program
    .command('trust')
    .description('Trust the config and the plugins that it names, as they are now')
    .action(async () => report(await (await plugins()).trust(invocation)));
  for (const state of ['off', 'on'] as const) {
    program
      .command(state)
      .description(`Switch Keelson's hooks ${state} in this project, for you alone`)
      .action(async () => report((await import('./switch.ts')).switchTo(state, invocation)));
  }
}
