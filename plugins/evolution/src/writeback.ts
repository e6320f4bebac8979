import {
  type Contribution,
  type DataOf,
  EvolutionWritebackPacket,
  type Message,
  packet,
  type RunState,
  type RunView,
  ScarPacket,
  textOf,
  VerificationPacket,
} from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';
import { durableFailure } from './failures.ts';
import { isGuidance } from './guidance.ts';
import { messages } from './messages.ts';
import { areaOf, named, scarOf } from './scar.ts';

type Writeback = DataOf<typeof EvolutionWritebackPacket>['writebackDecision'];

const decision = (writebackDecision: Writeback, reason: Message, nextRunReuseKey: string) =>
  packet(EvolutionWritebackPacket, { writebackDecision, reason: textOf(reason), nextRunReuseKey });

export function decideWriteback(run: RunView): Contribution {
  const { state } = run;
  const changed = (state.base ? run.changes() : (state.touched ?? [])).map(({ path }) => path);
  // Most runs, and every plain question, met no block: they are spared reading the log.
  const failure = state.lastBlock && durableFailure(state, run.entries());
  const scar = failure && scarOf(failure, changed);
  const scars = scar ? [packet(ScarPacket, scar)] : [];

  const guidance = changed.filter(isGuidance);
  if (guidance.length > 0 && changesStand(run)) {
    const note = messages.guidanceChanged({ files: named(guidance) });
    return { packets: [...scars, decision('writeback', note, `guidance:${guidance[0]}`)], note };
  }
  if (scar) {
    return {
      packets: [...scars, decision('none-with-reason', messages.needsApproval(), scar.nextRunReuseKey)],
      note: messages.proposed({ rule: scar.preventionRule }),
    };
  }
  if (changed.length === 0) {
    const request = sha256(state.request.toLowerCase().replace(/\s+/g, ' ').trim()).slice(0, 12);
    const skipped = messages.nothingChanged();
    return { packets: [decision('none-with-reason', skipped, `request:${request}`)], skipped };
  }
  const note = whyNoLesson(state);
  return { packets: [decision('none-with-reason', note, `change:${areaOf(changed)}`)], note };
}

const isBlocked = ({ stages }: Readonly<RunState>): boolean =>
  Object.values(stages).some(({ status }) => status === 'blocked');

/** Work in a copy reaches the project only once it is verified. */
const changesStand = (run: RunView): boolean =>
  !isBlocked(run.state) && (!run.state.workdir || run.packet(VerificationPacket)?.verdict === 'verified');

function whyNoLesson(state: Readonly<RunState>): Message {
  if (isBlocked(state)) return messages.notTheWork();
  return state.lastBlock ? messages.oneOff() : messages.noFailure();
}
