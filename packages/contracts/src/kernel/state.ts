import {
  type Block,
  type Choice,
  type ChoiceAnswer,
  type Entry,
  type FactOf,
  type Packet,
  type Ruling,
  type RunKind,
  STAGES,
  type Stage,
  type StageStatus,
  type Text,
  type Waiver,
} from '@keelson/protocol';
import type { RunView } from './plugin.ts';

type Without<Type extends Entry['type']> = Omit<FactOf<Type>, 'type'>;

export interface Strikes extends NonNullable<FactOf<'objection'>['strike']> {
  count: number;
  at: string;
}

/** From one prompt of the user's to the next. */
export interface Turn {
  number: number;
  prompt: string;
  startedAt: string;
  /** By reason. The other fields describe the latest strike. */
  strikes: Record<string, Strikes>;
  /** Something was refused, whether or not it was then repaired. */
  blocked: boolean;
}

export interface AskedChoice extends Choice {
  plugin: string;
  stage: Stage;
  /** The turn that last asked it. */
  turn: number;
  answer?: ChoiceAnswer;
  /** Its stage has begun again, and has not asked it again. */
  lapsed?: boolean;
}

export interface RunState extends Without<'run.opened'> {
  kind: RunKind;
  openedAt: string;
  updatedAt: string;
  turn: Turn;
  stages: Record<Stage, { status: StageStatus; notes: Text[] }>;
  packets: Record<string, Packet>;
  findings: Without<'finding'>[];
  /** What stands against the blocked stage. */
  blocks: Block[];
  lastBlock?: { block: Block; ruling: Ruling; event: string; at: string };
  returns: Without<'stage.returned'>[];
  /** Each file with the turn that last changed it. Undefined when no plugin tells the run's changes from others. */
  touched?: { path: string; turn: number }[];
  /** By plugin. Each plugin's are its own: another reads only what the owner shares in `@keelson/contracts`. */
  records: Record<string, Record<string, unknown>>;
  waivers: Waiver[];
  choices?: AskedChoice[];
  degraded: Without<'degraded'>[];
  /** Completed calls, by kind. */
  toolCalls: Record<string, number>;
  /** The latest actions, so that one that comes twice gets the same answer. */
  recent: { key: string; gist: number; answer?: Without<'answer'> }[];
  /** Notices that wait for a hook to show them. */
  held?: Text[];
  closed?: Without<'run.closed'> & { at: string };
}

export const touchedPaths = ({ touched = [] }: Readonly<RunState>): Set<string> =>
  new Set(touched.map(({ path }) => path));

/** The stage that the run is in or waits at. Undefined once all have ended. */
export const stageDue = (state: Readonly<RunState>): Stage | undefined =>
  STAGES.find((stage) => ['pending', 'running', 'blocked'].includes(state.stages[stage].status));

/** What a plugin has contributed as `records` in this run. */
export const recordsOf = <Records>(run: Pick<RunView, 'state'>, plugin: string): Partial<Records> =>
  (run.state.records[plugin] ?? {}) as Partial<Records>;
