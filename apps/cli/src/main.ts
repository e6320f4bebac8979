// Every command but a plain `hook`: arguments in, one result out.
import { resolve } from 'node:path';
import type { Caller } from '@keelson/contracts/kernel';
import { causeOf, EXIT, isKeelsonError, languageNamed, speech, type Text, textOf } from '@keelson/protocol';
import { CommanderError } from 'commander';
import { needsRestart, restart } from './address-space.ts';
import { addOwnCommands } from './commands/index.ts';
import { addOperations } from './commands/operations.ts';
import type { Invocation, Result } from './invocation.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { type Globals, newProgram } from './program.ts';
import { projectRoot } from './root.ts';
import { type Settings, settingsOf } from './settings.ts';
import { builtInSlots, enabledHosts } from './slots.ts';
import { learnLanguages } from './speech.ts';
import { explain, print, printError, reserveStdout } from './stdio.ts';

declare const VERSION: string;

export async function main(args: string[], loader: Loader): Promise<never> {
  if (needsRestart()) return restart();
  let status: number = EXIT.ok;
  let kind = 'usage';
  let json = false;
  let held: Text[] = [];
  reserveStdout();
  // Node ends by itself when all that is left is a promise that nothing will settle. That is no success.
  process.exitCode = EXIT.notVerified;
  process.on('uncaughtException', (error) => printError(`keelson: ${causeOf(error)}`));
  try {
    // The commands depend on the project's plugins, so the flags that choose the project are read first.
    const first = newProgram();
    const [word] = first.parseOptions(args).operands;
    const globals = first.opts<Globals>();
    json = globals.json ?? false;
    const invocation = await invocationOf(globals, loader);
    if (word !== 'trust') ({ held } = invocation.settings);

    const report = ({ output, text, exitCode = EXIT.ok }: Result): void => {
      const shown = json ? JSON.stringify(output, null, 2) : text();
      if (shown) print(shown);
      status = exitCode;
    };
    const program = newProgram()
      .version(VERSION)
      .hook('preAction', (_, command) => {
        kind = command.name();
      });
    addOwnCommands(program, invocation, report);
    addOperations(program, invocation, report, word);
    // The command may belong to a plugin that was not loaded.
    if (word && !program.commands.some((command) => command.name() === word)) {
      for (const { reason } of invocation.settings.problems) printError(`keelson: ${textOf(reason)}`);
    }
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    status = fail(error, json);
    // Status 2 from a hook would block the agent.
    if (args[0] === 'hook' && status === EXIT.badInput) status = EXIT.notVerified;
  }
  for (const why of new Set(held.map(textOf))) printError(`keelson: ${why}`);
  return loader.exit(status, kind);
}

async function invocationOf({ C, json = false, lang }: Globals, loader: Loader): Promise<Invocation> {
  const { env } = process;
  const folder = resolve(C ?? '.');
  learnLanguages(loader);
  // A program that reads the JSON gets the same words on every machine.
  Object.assign(speech(), { chosen: lang, env: json ? undefined : env });
  const settings = await settingsOf(projectRoot(folder), 'nobody', loader);
  const caller = await callerOf(settings);
  if (lang) settings.project.language = lang;
  if (lang && lang !== 'auto' && !languageNamed(lang)) {
    const known = ['en', ...(speech().languages ?? [])].join(', ');
    printError(`keelson: ${textOf(messages.noSuchLanguage({ language: lang, known }))}`);
  }
  process.chdir(folder);
  return { settings, loader, folder, json, caller };
}

/** A built-in host counts even when it is off. An adapter that fails must not take `plugin remove` with it. */
async function callerOf({ plugins }: Settings): Promise<Caller | undefined> {
  for (const slot of [...builtInSlots({}), ...plugins.filter(({ external }) => external)]) {
    try {
      const caller = (await enabledHosts([slot]))[0]?.identify?.({ env: process.env });
      if (caller) return caller;
    } catch (error) {
      printError(
        `keelson: ${textOf(messages.adapterFailed({ host: slot.manifest.host ?? '', cause: causeOf(error) }))}`,
      );
    }
  }
  return undefined;
}

function fail(error: unknown, json: boolean): number {
  const usage = error instanceof CommanderError;
  if (usage && error.exitCode === 0) return EXIT.ok;
  const message = usage ? error.message : explain(error);
  // Commander has printed its own.
  if (!usage) printError(`keelson: ${message}`);
  const code = usage ? 'usage' : isKeelsonError(error) ? error.code : 'internal';
  if (json) print(JSON.stringify({ error: { code, message } }, null, 2));
  return isKeelsonError(error) ? error.exitCode : EXIT.badInput;
}
