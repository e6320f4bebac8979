import {
  type Change,
  IntentPacket,
  PlanPacket,
  type RunView,
  recordsOf,
  type Waiver,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import type { Named } from './checks.ts';
import type { Criterion } from './criteria.ts';

/** What is to be verified. */
export interface Brief extends Named {
  base: string;
  changes: Change[];
  /** What the change is for, in anyone's words. */
  purpose: string;
  criteria: Criterion[];
  waivers: readonly Waiver[];
  /** Run the project's checks even if the changes do not call for them. */
  always?: boolean;
  fresh?: boolean;
}

/** What `check` leaves in its run for the stage. */
export interface Records {
  skip: boolean;
  fresh: boolean;
  purpose: string;
}

export function briefOf(run: RunView, changes: Change[]): Brief {
  const { base = '', request, waivers } = run.state;
  const [intent, plan] = [run.packet(IntentPacket), run.packet(PlanPacket)];
  const { fresh, purpose } = recordsOf<Records>(run, 'verify');
  const ordered = run.packet(WorkOrderPacket)?.checks ?? [];
  const stated = plan?.criteria ?? intent?.successCriteria ?? [];
  // Without a plan, a person's own checks are their statement of what done means.
  const criteria = plan || ordered.length === 0 ? stated : ordered.map((check) => ({ text: check, check }));
  const planned = [...stated, ...(plan?.tasks ?? [])].flatMap(({ check }) => check ?? []);
  return {
    ...{ base, changes, criteria, waivers, ordered, planned, fresh },
    purpose: purpose ?? [request, plan?.outcome].filter(Boolean).join('\n'),
  };
}
