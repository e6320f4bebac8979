import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { IntentPacket } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Change, type RunView, recordsOf } from '@keelson/plugin-kit';
import { TERMINAL, type Waiver } from '@keelson/protocol';
import type { Named } from './checks.ts';
import type { Criterion } from './criteria.ts';
import { type Purpose, purposeOf } from './purpose.ts';

/** What is to be verified. */
export interface Brief extends Named {
  base: string;
  changes: Change[];
  purpose: Purpose;
  criteria: Criterion[];
  waivers: readonly Waiver[];
  /** Run the project's checks even if the changes do not call for them. */
  always?: boolean;
  fresh?: boolean;
  /** What the change is for, and the host whose agent made it. Plugins choose the checks that they add by these. */
  task?: string;
  host?: string;
}

/** What `check` leaves in its run for the stage. */
export interface Records {
  skip: boolean;
  fresh: boolean;
  purpose: Purpose;
}

export function briefOf(run: RunView, changes: Change[]): Brief {
  const { base = '', request, waivers, turn, host } = run.state;
  const [intent, plan] = [run.packet(IntentPacket), run.packet(PlanPacket)];
  const { fresh, purpose } = recordsOf<Records>(run, 'verify');
  const ordered = run.packet(WorkOrderPacket)?.checks ?? [];
  const criteria = intent?.successCriteria ?? plan?.criteria ?? ordered.map((check) => ({ text: check, check }));
  const planned = [...criteria, ...(plan?.tasks ?? [])].flatMap(({ check }) => check ?? []);
  return {
    ...{ base, changes, criteria, waivers, ordered, planned, fresh },
    task: [...new Set([request, turn.prompt, plan?.outcome])].join('\n'),
    host: host === TERMINAL ? undefined : host,
    planByPerson: run.packet(WorkOrderPacket) !== undefined && run.state.packets[PlanPacket.id]?.origin !== 'asserted',
    purpose: purpose ?? purposeOf([request, intent?.realIntent, plan?.outcome].join('\n')),
  };
}
