import { type RunView, recordsOf } from '@keelson/plugin-kit';
import type { Stage } from '@keelson/protocol';
import type { cards } from './cards/messages.ts';

export type Card = keyof typeof cards;
export type Layer = 'source' | 'projection' | 'evidence' | 'reader';
export type Effect = 'read_only' | 'generates_state' | 'syncs' | 'installs' | 'live_or_slow';

export type Layers = {
  /** `atRoot` counts the files that lie in no folder. `places` are the fullest folders. */
  layers: { layer: Layer; files: number; atRoot: number; places: string[] }[];
  /** Uncommitted work, by layer and place. */
  changeTrains: { layer: Layer; place: string; files: number }[];
  scripts: { name: string; effect: Effect }[];
};

export type Records = {
  /** The version of these records. Without it, a stop does not load the plugin. */
  watching: 1;
  /** The cards that were just dealt. The log keeps each value, and so their order. */
  dealt: Card[];
  /** The turn that asked only which route to take. */
  judging: number;
  /** The keys of what has been said once. */
  told: string[];
  /** For how many files a rollback is to be offered as the turn ends. */
  owed: number;
  /** The risks that the Risk card has put before the work. */
  risks: string[];
  /** Each time that the user was asked before the work grew: the choice's id, the files, and a pause's steps. */
  held: { choice: string; files: string[]; steps?: string }[];
  /** The turn in which a rollback was last offered. */
  offered: number;
  /** The project as it was before the clean-up. */
  layers: Layers;
};

/** Null deletes a record. */
export type Updates = { [Key in keyof Records]?: Records[Key] | null };

export const PLUGIN = 'workflow';

/** A block in one of these is a failed try at finishing. */
export const JUDGING_STAGES: Stage[] = ['Review', 'Meta-Review', 'Verification'];

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, PLUGIN);
