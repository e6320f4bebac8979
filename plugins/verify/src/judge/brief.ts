import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { type ChangeKind, PlanPacket, StatementsPacket } from '@keelson/contracts/spine';
import type { CheckKind } from '@keelson/contracts/verify';
import { type Change, type RunView, recordsOf } from '@keelson/plugin-kit';
import { TERMINAL, type Waiver } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import type { Named } from './checks.ts';
import type { Criterion } from './criteria.ts';

/** What is to be verified. */
export interface Brief extends Named {
  base: string;
  changes: Change[];
  criteria: Criterion[];
  waivers: readonly Waiver[];
  run?: RunView;
  /** The user's own words. A bare diff has none. */
  request?: string;
  /** As intake reads those words. */
  asks?: ChangeKind;
  noTests?: boolean;
  aboutChecks?: CheckKind[];
  /** It asks for more than comments, layout, tests or a quiet linter. */
  needsCode?: boolean;
  /** As stated, or else as the request is taken. */
  kind?: ChangeKind;
  /** The agent's reasons: for bringing no test, and for changing one that was failing. */
  untested?: string;
  wrongTest?: string;
  /** A change that no test shows is a failure. */
  requireProof?: boolean;
  /** Run the project's checks even if the changes do not call for them. */
  always?: boolean;
  fresh?: boolean;
  /** What the change is for, and the host whose agent made it. Plugins choose the checks that they add by these. */
  task?: string;
  host?: string;
}

/** What `check` leaves in its run for the stage, and what the stage remembers. */
export interface Records {
  skip: boolean;
  fresh: boolean;
  /** There is no request, only a diff. */
  bare: boolean;
  kind: ChangeKind;
  /** `tests`: only if the change brings tests. */
  requireProof: 'always' | 'tests';
  askedForTest: boolean;
}

export function briefOf(run: RunView, changes: Change[], isStrict: boolean): Brief {
  const { base = '', request, waivers, turn, host } = run.state;
  const [intent, plan, stated] = [run.packet(IntentPacket), run.packet(PlanPacket), run.packet(StatementsPacket)];
  const { fresh, bare, kind, requireProof } = recordsOf<Records>(run, 'verify');
  const ordered = run.packet(WorkOrderPacket)?.checks ?? [];
  const criteria = intent?.successCriteria ?? plan?.criteria ?? ordered.map((check) => ({ text: check, check }));
  const planned = [...criteria, ...(plan?.tasks ?? [])].flatMap(({ check }) => check ?? []);
  const words = bare ? undefined : [...new Set([request, turn.prompt])].join('\n');
  const read = bare ? undefined : run.packet(TaskClassification);
  const { asks, noTests, aboutChecks, mentions } = read ?? {};
  const needsCode = read && asks !== 'tests' && !aboutChecks?.length && !mentions?.includes('wording');
  const asked = { asks: asks === 'tests' ? undefined : asks, noTests, aboutChecks, needsCode };
  return {
    ...{ ...asked, base, changes, criteria, waivers, ordered, planned, fresh, run, request: words },
    ...{ kind: stated?.kind ?? kind ?? asked.asks, untested: stated?.untested, wrongTest: stated?.wrongTest },
    requireProof:
      isStrict ||
      requireProof === 'always' ||
      (requireProof === 'tests' && changes.some(({ path }) => fileKind(path) === 'test')),
    task: [...new Set([request, turn.prompt, plan?.outcome])].join('\n'),
    host: host === TERMINAL ? undefined : host,
    planByPerson: run.packet(WorkOrderPacket) !== undefined && run.state.packets[PlanPacket.id]?.origin !== 'asserted',
  };
}
