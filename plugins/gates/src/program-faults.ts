// Loaded only for a wrong row: the templates come with the shell's analyser, which most hooks never load.
import { defineMessages, textOf } from '@keelson/plugin-kit';
import { PROGRAM_FAULTS, programFaults } from '@keelson/shell';

const words = defineMessages('gates.program', PROGRAM_FAULTS);

export const describeFaults = (row: unknown): string[] =>
  programFaults(row).map(({ kind, at, choices }) => textOf(words[kind]({ at, choices })));
