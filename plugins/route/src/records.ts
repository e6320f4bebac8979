import { type RunView, recordsOf } from '@keelson/plugin-kit';

export interface Records {
  /** The agent's own choice among the first five. */
  picked: { kind: string; name: string; why: string };
  /** The capabilities that the agent has been told of, so that it hears of each once. */
  told: string[];
  /** The agents that were proposed in this run. */
  proposed: string[];
}

export const ownRecords = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, 'route');

/** The start of the id of a choice about a proposed agent. */
export const AGENT_CHOICE = 'route.agent.';
export const DEGRADED_CHOICE = 'route.degraded';
