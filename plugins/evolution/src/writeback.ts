import { isLane } from '@keelson/contracts/dispatch';
import { EvolutionWritebackPacket, ScarPacket } from '@keelson/contracts/evolution';
import type { RunState } from '@keelson/contracts/kernel';
import { MemoryKeptPacket } from '@keelson/contracts/memory';
import { VerificationPacket } from '@keelson/contracts/verify';
import { type Contribution, packet, type RunContext, type RunView, textOf } from '@keelson/plugin-kit';
import { isDone, type Message, TERMINAL } from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import { isGuidance } from './guidance.ts';
import { canStateLesson } from './lesson.ts';
import { messages } from './messages.ts';
import type { Learned } from './propose.ts';
import { recordsIn } from './records.ts';
import { areaOf, named } from './scar.ts';
import { targetsOf } from './targets.ts';

interface Decision {
  writesBack?: boolean;
  key: string;
  note: Message;
  /** For the packet, where it is not the note. */
  reason?: Message;
  isIdle?: boolean;
}

function decide(run: RunView, changed: string[], learned: Learned | undefined): Decision {
  const { approved } = recordsIn(run);
  const [kept] = run.packet(MemoryKeptPacket) ?? [];
  const guidance = changed.filter(isGuidance);
  if (approved) return { writesBack: true, key: `scar:${approved}`, note: messages.written({ id: approved }) };
  if (guidance.length > 0 && changesStand(run)) {
    return {
      writesBack: true,
      key: `guidance:${guidance[0]}`,
      note: messages.guidanceChanged({ files: named(guidance) }),
    };
  }
  if (learned && 'proposal' in learned) {
    const { id, preventionRule: rule, nextRunReuseKey: key } = learned.proposal.scar;
    return { key, note: messages.proposed({ id, rule }), reason: messages.needsApproval({ id }) };
  }
  if (kept) return { writesBack: true, key: `memory:${kept.id}`, note: messages.memorized({ text: kept.text }) };
  if (learned) return { key: learned.key, note: learned.why };
  if (changed.length > 0) return { key: `change:${areaOf(changed)}`, note: whyNoLesson(run.state) };
  const request = sha256(run.state.request.toLowerCase().replace(/\s+/g, ' ').trim()).slice(0, 12);
  return { key: `request:${request}`, note: messages.nothingChanged(), isIdle: true };
}

export async function decideWriteback(context: RunContext): Promise<Contribution> {
  const { run, surface, project } = context;
  const { state } = run;
  const changed = (state.base ? run.changes() : (state.touched ?? [])).map(({ path }) => path);
  // Most runs, and every plain question, met no block: they are spared reading the log. A lane's lesson is its run's.
  const proposing = state.lastBlock && !isLane(run) ? await import('./propose.ts') : undefined;
  const learned = await proposing?.learn(changed, context);
  const fresh = learned && 'proposal' in learned ? learned : undefined;
  const { writesBack, key, note, reason = note, isIdle } = decide(run, changed, learned);
  const { warned = [] } = recordsIn(run);
  const targets = targetsOf(run, fresh?.proposal);
  const writeback = packet(EvolutionWritebackPacket, {
    writebackDecision: writesBack ? 'writeback' : 'none-with-reason',
    reason: textOf(reason),
    nextRunReuseKey: key,
    ...(targets.length > 0 && { targets }),
    ...(warned.length > 0 && { recalled: warned }),
  });
  const decided = {
    packets: [...(fresh ? [packet(ScarPacket, fresh.lesson)] : []), writeback],
    [isIdle ? 'skipped' : 'note']: note,
    context: recordsIn(run).asked && canStateLesson(context) ? [messages.askLate()] : [],
  };
  if (!fresh || state.host === TERMINAL) return decided;
  const { id } = fresh.proposal.scar;
  return surface === 'hook'
    ? { ...decided, notices: proposing?.announce(project.root, id) }
    : { ...decided, records: { announce: id } };
}

const isBlocked = ({ stages }: Readonly<RunState>): boolean =>
  Object.values(stages).some(({ status }) => status === 'blocked');

/** Work in a copy reaches the project only once it is verified. */
const changesStand = (run: RunView): boolean =>
  !isBlocked(run.state) && (!run.state.workdir || isDone(run.packet(VerificationPacket)?.verdict));

function whyNoLesson(state: Readonly<RunState>): Message {
  if (isBlocked(state)) return messages.notTheWork();
  return state.lastBlock ? messages.oneOff() : messages.noFailure();
}
