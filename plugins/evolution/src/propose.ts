// From a run that met a block to a proposed scar, unless the project has been here before.

import { VerificationEvidence } from '@keelson/contracts/verify';
import type { RunContext } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { fileKind, isToolMade } from '@keelson/workspace';
import { durableFailure } from './failures.ts';
import { insightInto } from './insight.ts';
import { messages } from './messages.ts';
import { keyOf, type Lesson, scarOf } from './scar.ts';
import { approvedScars } from './scars/approved.ts';
import type { Scar } from './scars/file.ts';
import { coversAny } from './scars/match.ts';
import { type Proposal, proposalNamed, saveProposal, scarFrom } from './scars/proposals.ts';
import { ownersDefinition } from './targets.ts';

export type Learned = { lesson: Lesson; proposal: Proposal } | { key: string; why: Message };

const announcementOf = ({ id, failurePattern: pattern, preventionRule: rule, test }: Scar): Message =>
  test ? messages.announceWithTest({ id, pattern, rule, test }) : messages.announce({ id, pattern, rule });

/** A lockfile or a changelog changes with any work, and would make any work match. */
function tellingFiles(changed: string[]): string[] {
  const written = changed.filter((path) => !isToolMade(path) && !path.startsWith('.keelson/'));
  const code = written.filter((path) => fileKind(path) !== 'docs');
  return code.length > 0 ? code : written;
}

export async function learn(changed: string[], context: RunContext): Promise<Learned | undefined> {
  const { run, project } = context;
  const failure = durableFailure(run.state, run.entries());
  if (!failure) return undefined;
  const files = tellingFiles(changed);
  const insight = await insightInto(failure, context);
  const key = keyOf(failure, files, insight);
  const commands = failure.kind === 'check' ? [failure.command, insight.test] : [];
  const wasItsTest = run
    .packet(VerificationEvidence)
    ?.some(({ command, addedFor }) => addedFor && commands.includes(command));
  const known = approvedScars(project.root).find(
    (other) =>
      (other.nextRunReuseKey === key || commands.includes(other.test ?? '')) &&
      (wasItsTest || other.paths.length === 0 || coversAny(other, changed)),
  );
  if (known) return { key, why: messages.known({ id: known.id }) };

  const drawn = scarOf(failure, files, insight);
  if (!drawn) return { key, why: messages.causeUnknown() };
  const isOver = run.state.stages.Verification.status === 'passed';
  const lesson: Lesson = { ...drawn, impact: isOver ? 'recovered' : 'degraded' };
  const scar = scarFrom(lesson, run);
  if (approvedScars(project.root).some(({ id }) => id === scar.id))
    return { key, why: messages.known({ id: scar.id }) };
  if (proposalNamed(project.root, scar.id)?.status === 'rejected')
    return { key, why: messages.declined({ id: scar.id }) };

  const agentFile = lesson.type === 'process-gap' ? undefined : await ownersDefinition(context);
  const proposal: Proposal = { scar, status: 'proposed', run: run.state.id, agentFile };
  saveProposal(project.root, proposal);
  return { lesson: { ...lesson, id: scar.id }, proposal };
}

export function announce(root: string, id: string): Message[] {
  const proposal = proposalNamed(root, id);
  return proposal?.status === 'proposed' ? [announcementOf(proposal.scar)] : [];
}
