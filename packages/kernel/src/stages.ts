// The stage machine.

import { type RunControl, type RunState, stageDue } from '@keelson/contracts/kernel';
import { answersIn } from '@keelson/contracts/log';
import { ReviewPacket } from '@keelson/contracts/review';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import {
  type Block,
  type Fact,
  isDone,
  isSerious,
  packetName,
  STAGES,
  type Stage,
  type StageEnding,
  type Text,
  type Verdict,
  waiverFor,
} from '@keelson/protocol';
import { asBlock } from './contribution.ts';
import { messages } from './messages.ts';
import type { Run } from './run.ts';

export async function advance(run: Run, through: Stage, { keepGoing = false } = {}): Promise<boolean> {
  let clear = true;
  for (const stage of STAGES.slice(0, STAGES.indexOf(through) + 1)) {
    const { status } = run.state.stages[stage];
    if (status === 'blocked' || status === 'running') await returnTo(run, stage, messages.tryingAgain());
    if (run.state.stages[stage].status === 'pending' && (await pass(run, stage)) === 'blocked') clear = false;
    if (!clear && !keepGoing) break;
  }
  return clear;
}

export async function returnTo(run: Run, stage: Stage, reason: Text): Promise<void> {
  await run.log.append({ type: 'stage.returned', stage, reason });
  await run.publish('stage.returned', { stage, reason });
}

export async function close(run: Run, as?: Parameters<RunControl['close']>[0]): Promise<Verdict> {
  const verdict = as?.verdict ?? verdictOf(run);
  const blocked = STAGES.find((stage) => run.state.stages[stage].status === 'blocked');
  const why = as?.reason ?? messages.notReached({ stage: blocked ?? stageDue(run.state) ?? 'Evolution' });
  for (const stage of STAGES.slice(0, -1)) {
    if (['pending', 'running'].includes(run.state.stages[stage].status)) await end(run, stage, 'skipped', [why]);
  }
  if (run.state.stages.Evolution.status === 'pending') await pass(run, 'Evolution');
  const tree = verdict === 'answered' || !run.state.base ? undefined : (run.tree ?? run.workspace.snapshot());
  await run.log.append({ type: 'run.closed', verdict, tree, reason: as?.reason });
  await run.publish('run.closed', { verdict });
  return verdict;
}

/** Listeners run outside the log's lock, since a stage may take minutes. */
async function pass(run: Run, stage: Stage): Promise<StageEnding> {
  await run.log.append({ type: 'stage.entered', stage });
  await run.publish('stage.entered', { stage });
  const answers = answersIn(run.state);
  const { blocks, notes, skipped, failures } = await run.publish(stage, { stage } as never);
  // At a terminal, a choice is answered on the spot, after the plugin that asked has already done its part.
  if (answersIn(run.state) > answers) {
    await returnTo(run, stage, messages.answered());
    return pass(run, stage);
  }

  const { notRequired, missing } = packetsOwed(run, stage);
  if (failures.length === 0) {
    for (const { plugin, id } of missing) {
      const reason = messages.packetMissing({ plugin, packet: packetName(id) });
      failures.push(reason);
      await run.degrade(plugin, stage, reason);
    }
  }
  const rulings = [...blocks, ...seriousFindings(run.state, stage)].map((block) => {
    const unwaived = run.mode === 'observe' && !block.failure ? 'observed' : 'deny';
    const ruling = waiverFor(run.state.waivers, block.code, block.subject) ? 'waived' : unwaived;
    return { type: 'objection', event: stage, block, ruling } satisfies Fact;
  });
  const lifted = rulings.filter(({ ruling }) => ruling === 'observed');
  const notices = lifted.map(({ block }) => run.notice(messages.wouldBlock({ why: block.message })));
  await run.log.append(...notRequired, ...rulings, ...notices);

  if (rulings.some(({ ruling }) => ruling === 'deny')) return end(run, stage, 'blocked', notes);
  if (failures.length > 0) return end(run, stage, 'degraded', [...notes, ...failures]);
  if (skipped.length > 0 && notes.length === 0) return end(run, stage, 'skipped', skipped);
  return end(run, stage, 'passed', notes);
}

async function end(run: Run, stage: Stage, status: StageEnding, notes: Text[]): Promise<StageEnding> {
  await run.log.append({ type: 'stage.ended', stage, status, notes });
  await run.publish('stage.ended', { stage, status });
  return status;
}

/** The stage's packets that are not there: because their plugin is off, or although it is on. */
function packetsOwed(run: Run, stage: Stage): { notRequired: Fact[]; missing: { plugin: string; id: string }[] } {
  const owed = run.plugins.flatMap(({ manifest, enabled }) =>
    manifest.provides
      .filter((type) => type.stage === stage && !run.state.packets[type.id])
      .map(({ id, optional }) => ({ id, optional, enabled, plugin: manifest.name })),
  );
  const off = owed.filter(({ id }) => !owed.some((other) => other.id === id && other.enabled));
  return {
    missing: owed.filter(({ enabled, optional }) => enabled && !optional),
    notRequired: off.map(({ id, plugin }) => ({
      type: 'packet',
      packet: { type: id, stage, origin: 'derived', producer: plugin, status: 'not_required' },
    })),
  };
}

const isOwed = (run: Run, id: string): boolean => packetsOwed(run, 'Review').missing.some((owed) => owed.id === id);

function seriousFindings(state: RunState, stage: Stage): Block[] {
  return state.findings
    .filter((found) => found.stage === stage && isSerious(found.finding))
    .map(({ plugin, finding: { code, file, line, message } }) => {
      const place = [file, line].filter(Boolean).join(':');
      const objection = {
        code,
        subject: file,
        failure: true,
        message: place ? messages.findingAt({ place, why: message }) : message,
        repairAction: messages.repairFinding({ code }),
      };
      return asBlock(objection, plugin, 'Execution');
    });
}

export function verdictOf(run: Run): Verdict {
  const { stages, packets, base, touched } = run.state;
  if (STAGES.some((stage) => stages[stage].status === 'blocked')) return 'failed';
  const claimed = run.packet(VerificationPacket)?.verdict;
  // Only evidence that Keelson observed can make a run verified.
  if (isDone(claimed) && packets[VerificationEvidence.id]?.origin !== 'observed') return 'unverified';
  if (isDone(claimed) && stages.Review.status === 'degraded' && isOwed(run, ReviewPacket.id)) return 'partial';
  const changed = (): boolean => (base ? run.changes().length > 0 : touched?.length !== 0);
  return claimed ?? (changed() ? 'unverified' : 'answered');
}
