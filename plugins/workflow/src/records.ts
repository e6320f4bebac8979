import { type DataOf, type ProjectAgentBlueprintPacket, type RunView, recordsOf } from '@keelson/plugin-kit';

export type Profile = DataOf<typeof ProjectAgentBlueprintPacket>['profiles'][number];

export type Records = {
  /** A card may be due as the turn ends. Without it, a stop does not load the plugin. */
  watching: true;
  /** The turn that asked only which route to take, while no build has begun. Without it, nor does a tool call. */
  judging: number;
  /** The keys of what the agent has been told. */
  told: string[];
  /** The risks that the Risk card has put before the work. */
  risks: string[];
  /** How often the Pause card was dealt, and whether the agent has yet to hear of the last. */
  pause: { count: number; owed: boolean };
  /** The turn in which a rollback was last offered. */
  offered: number;
  /** The latest rollback, or its undoing. */
  rollback: { at: string; undone: boolean; files: string[] };
  /** The time of the rollback that the agent last heard of. */
  heardOfRollback: string;
  profiles: Profile[];
};

/** Null deletes a record. */
export type Updates = { [Key in keyof Records]?: Records[Key] | null };

export const PLUGIN = 'workflow';

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, PLUGIN);
