import { type RunView, recordsOf } from '@keelson/plugin-kit';

export interface Records {
  /** The user and the agent have been told how a forced run goes. */
  announced: boolean;
  /** By task, the owner that the agent chose. */
  pickedFor: Record<string, string>;
  /** The agent's own choice for the run as a whole. */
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
