// The `scar` commands, where runs can be read.

import { EvolutionWritebackPacket, ScarPacket } from '@keelson/contracts/evolution';
import { type OperationContext, packet, type RunControl, type Text, textOf } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { type Amendment, approve, type Decided, reject, retire, waitingIn } from './approval.ts';
import { approvedScars } from './approved.ts';
import { fileOf, type Scar } from './file.ts';
import { idOf, proposalNamed, saveProposal, scarFrom } from './proposals.ts';

export type Listed = Scar & { status: 'proposed' | 'approved' | 'rejected'; file?: string; run?: string };

const RUNS_SEARCHED = 200;

/** Undefined for a run that is gone or damaged. */
function runNamed({ runs }: OperationContext, id: string): RunControl | undefined {
  try {
    const run = runs.get(id);
    return run.state && run;
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}

/** A scar from before there were proposals has no id, and stands only in its run's record. */
function adoptEarlier(context: OperationContext): void {
  const { root } = context.project;
  for (const id of context.runs.ids().slice(0, RUNS_SEARCHED)) {
    const run = runNamed(context, id);
    const lesson = run?.packet(ScarPacket);
    const scar = run && lesson && !lesson.id ? scarFrom(lesson, run) : undefined;
    if (scar && !proposalNamed(root, scar.id)) saveProposal(root, { scar, status: 'proposed', run: id });
  }
}

export function list(context: OperationContext): { scars: Listed[]; warnings: string[] } {
  adoptEarlier(context);
  const { root } = context.project;
  const warnings: Text[] = [];
  const approved = approvedScars(root, warnings).map(
    (scar): Listed => ({ ...scar, status: 'approved', file: fileOf(scar.id) }),
  );
  const waiting = waitingIn(root).map(({ scar, status, run }): Listed => ({ ...scar, status, run }));
  return { scars: [...waiting, ...approved], warnings: warnings.map(textOf) };
}

const outcomeOf = ({ scar, status, said }: Decided): Listed & { summary: string } => ({
  ...scar,
  status,
  file: status === 'approved' ? fileOf(scar.id) : undefined,
  summary: said.map(textOf).join('\n'),
});

export async function approveScar(id: string | undefined, amendment: Amendment, context: OperationContext) {
  adoptEarlier(context);
  const decided = await approve(context, id, amendment);
  const { scar } = decided;
  // The run that left the scar now has its writeback.
  const run = decided.run ? runNamed(context, decided.run) : undefined;
  const [lesson, earlier] = [run?.packet(ScarPacket), run?.packet(EvolutionWritebackPacket)];
  if (run && lesson && earlier) {
    const { id, failurePattern, preventionRule, test } = scar;
    const reason = textOf(messages.written({ id }));
    await run.contribute({
      packets: [
        packet(ScarPacket, { ...lesson, id, failurePattern, preventionRule, test, status: 'approved' }, 'human'),
        packet(EvolutionWritebackPacket, { ...earlier, writebackDecision: 'writeback', reason }, 'human'),
      ],
    });
  }
  return outcomeOf(decided);
}

export function rejectScar(id: string | undefined, context: OperationContext) {
  adoptEarlier(context);
  return outcomeOf(reject(context.project.root, id));
}

export const retireScar = (id: string, { project }: OperationContext) => outcomeOf(retire(project.root, id));

export function proposeScar(given: Required<Amendment>, { project, runs }: OperationContext) {
  const [failurePattern, preventionRule] = [redact(given.failurePattern), redact(given.preventionRule)];
  const [test, { paths }] = [given.test && redact(given.test), given];
  const nextRunReuseKey = `proposed:${test ?? preventionRule}`;
  // Other words are another scar, so that what the user approves by id is what they read.
  const id = idOf(JSON.stringify([failurePattern, preventionRule, test]), paths);
  const scar = { id, failurePattern, preventionRule, test, nextRunReuseKey, paths, type: 'process-gap' };
  saveProposal(project.root, { scar, status: 'proposed', during: runs.current()?.state.id });
  return outcomeOf({ scar, status: 'proposed', said: [messages.proposedByHand({ id })] });
}
