// What research holds up: only what the project has asked it to, and a decision that has failed its own check.
import type { ActionOf, Contribution, Objection, RunContext } from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { cardLine } from './cards.ts';
import { type Desk, deskOf } from './citations.ts';
import { analysed, carriesOut, editedBy } from './commands.ts';
import { crossValidate } from './cross-validation.ts';
import { canRetrieve, evidenceOf, packetsOf } from './evidence.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import type { CrossValidation } from './packets.ts';

type Research = RunContext<Options>;

const MOST_NOTICES = 5;

function failed({ failures: [first] }: CrossValidation): Objection | undefined {
  if (!first) return undefined;
  const message = messages.decisionFailed({ why: first.message });
  return { code: 'cross_validation', message, repairAction: messages.repairDecision(), returnToStage: 'Fetch' };
}

function unpaid(desk: Desk): Objection | undefined {
  const { owed, decision, blocked } = desk.known;
  if (!owed || (owed === 'decision' ? decision : evidenceOf(desk).status === 'sufficient')) return undefined;
  const repair = owed === 'decision' ? messages.repairDecision() : messages.repairResearch();
  return {
    code: 'research_required',
    message: owed === 'decision' ? messages.owesDecision() : messages.owesEvidence(),
    repairAction: blocked ? messages.askUser() : canRetrieve(desk) ? repair : messages.hintNoRetrieval(),
    returnToStage: 'Fetch',
  };
}

export function objectionToCall({ call, cwd }: ActionOf<'tool.before'>, context: Research): Objection | undefined {
  const desk = deskOf(context, context.run);
  const { decision, owed, acted } = desk.known;
  if (call.kind === 'edit') {
    const inProject = !call.hostOwned && call.paths.some((path) => pathWithin(desk.project.root, path));
    return inProject && owed === 'evidence' ? unpaid(desk) : undefined;
  }
  if (call.kind !== 'shell' || (acted && owed !== 'evidence')) return undefined;
  const shell = analysed(call, cwd, desk.project);
  const edited = owed === 'evidence' ? editedBy(shell, desk.project) : [];
  const held = edited.length > 0 && context.workspace.ignored(edited).length < edited.length && unpaid(desk);
  if (held || acted) return held || undefined;
  // The state may have gone stale between the decision and the deed.
  if (decision)
    return carriesOut(shell, decision.stated.kind) ? failed(crossValidate(decision.stated, desk)) : undefined;
  const decides = (['pr', 'issue', 'release'] as const).some((kind) => carriesOut(shell, kind));
  return decides && owed === 'decision' ? unpaid(desk) : undefined;
}

export function objectionToEnd(context: Research): Objection | undefined {
  const desk = deskOf(context, context.run);
  const { decision, blocked } = desk.known;
  const isOwnedUp = blocked || ['blocked', 'partial'].includes(context.run.state.closed?.verdict ?? '');
  return isOwnedUp ? undefined : ((decision && failed(decision.result)) ?? unpaid(desk));
}

/** Research from an earlier turn does not hold up the answer to a side question. */
function isThisTurn({ known, run }: Desk): boolean {
  return [known.turn, known.hinted].includes(run.state.turn.number);
}

export const objectionToStop = ({ subagent, backgroundWork }: ActionOf<'stop'>, context: Research) =>
  subagent || backgroundWork || !isThisTurn(deskOf(context, context.run)) ? undefined : objectionToEnd(context);

/** Only the agent sees a command's output, so the user hears from Keelson itself what the answer cannot rest on. */
export function tellUser({ subagent }: ActionOf<'stop'>, context: Research): Contribution | undefined {
  if (subagent) return undefined;
  const desk = deskOf(context, context.run);
  const { status, blockedReason, claimEvidenceCards } = evidenceOf(desk);
  const doubts = claimEvidenceCards.filter((card) => card.status !== 'verified').slice(0, MOST_NOTICES);
  const notices = blockedReason
    ? [messages.blocked({ why: blockedReason })]
    : status === 'planned' && !desk.known.decision
      ? [messages.noClaims()]
      : doubts.map(cardLine);
  const isNews = desk.known.turn === desk.run.state.turn.number && !objectionToEnd(context);
  return { packets: packetsOf(desk), notices: isNews ? notices : [] };
}
