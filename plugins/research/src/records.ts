import { type Json, type RunView, recordsOf, type Text } from '@keelson/plugin-kit';
import type { Claim, Plan, Recommendation } from './inputs.ts';
import type { CrossValidation } from './packets.ts';

export interface Reading {
  at: number;
  via: string;
  /** A command that shows the source again. */
  replay?: string;
}

export interface Records {
  /** The version of these records. Without it, tool calls do not load the plugin. */
  watching: 1;
  /** A call may have to be refused. */
  guarding: true;
  /** What the request must have before it is answered. Only where research is enforced. */
  owed: 'evidence' | 'decision';
  /** The turn that last stated something. */
  turn: number;
  /** The turn whose prompt was told about research. */
  hinted: number;
  /** The outside facts that the run's plan names. */
  named: string;
  warnedOfStatus: boolean;
  plan: Plan;
  claims: Claim[];
  decision: { stated: Recommendation; result: CrossValidation };
  blocked: Text;
  /** When the agent last changed the remote state itself. */
  pushedAt: number;
  /** The decision was carried out, which changes the state that it rested on. */
  acted: true;
  [reading: `read:${string}`]: Reading;
  /** By file, the URL that was saved there. */
  [download: `saved:${string}`]: { url: string; at: number };
}

export type Known = Partial<Records>;

export const knownIn = (run: Pick<RunView, 'state'>): Known => recordsOf<Records>(run, 'research');

export const asRecords = (values: { [Key in keyof Records]?: Records[Key] | null }): Record<string, Json> =>
  values as Record<string, Json>;
