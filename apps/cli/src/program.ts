// The command line's outline: global flags, and how help and usage errors are shown.
import { Command } from 'commander';
import { HELP, usageError } from './help.ts';
import { print, printError } from './stdio.ts';

export interface Globals {
  C?: string;
  json?: boolean;
  lang?: string;
}

export const newProgram = (): Command =>
  new Command('keelson')
    .description('Governance for coding agents, as running code.')
    .option('-C <dir>', 'run as if started in this folder')
    .option('--json', 'print one JSON value and nothing else')
    .option('--lang <language>', 'the language to speak: en, zh-CN, ja, ko, or one that a plugin adds')
    .configureHelp(HELP)
    .configureOutput({
      writeOut: (text) => print(text.trimEnd()),
      writeErr: (text) => printError(text.trimEnd()),
      outputError: (text, write) => write(usageError(text)),
    })
    .exitOverride();
