// A command in the team's library arrives from outside the project's own history, so it runs only once it is trusted.
import { join } from 'node:path';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import type { Setting } from '../options.ts';
import { requireTeam } from './outbox.ts';

const VERSION = 1;

const fileOf = (setting: Setting): string => join(requireTeam(setting), 'trust.json');

export const trustedCommands = (setting: Setting): string[] =>
  readVersioned<{ commands: string[] }>(fileOf(setting), VERSION)?.commands ?? [];

export const trustCommands = (setting: Setting, commands: string[]): void =>
  writeAtomically(fileOf(setting), JSON.stringify({ v: VERSION, commands }), 0o600);
