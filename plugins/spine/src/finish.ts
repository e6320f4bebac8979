import { setTimeout } from 'node:timers/promises';
import { isWait } from '@keelson/contracts/examiner';
import { describeBlock, exitCodeOf, isOff, type RunReport, reportOf, touchedPaths } from '@keelson/contracts/kernel';
import { MEMORIZE } from '@keelson/contracts/memory';
import type { Proof } from '@keelson/contracts/proof';
import { ReplyPacket } from '@keelson/contracts/reply';
import { type Statements, StatementsPacket, statementsSchema } from '@keelson/contracts/spine';
import { VerificationPacket } from '@keelson/contracts/verify';
import {
  type Contribution,
  defineOperation,
  KeelsonError,
  type OperationContext,
  packet,
  type RunContext,
  type RunControl,
  recordsOf,
  textOf,
} from '@keelson/plugin-kit';
import { findingLine, indent, termFor } from '@keelson/plugin-kit/text';
import { isSerious, TERMINAL, type Verdict } from '@keelson/protocol';
import { fileKind, isAttended, redact } from '@keelson/workspace';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { hasOutgrownItsStart } from './outgrown.ts';
import { leftUnverified, runField, runInHand } from './pick.ts';

interface Finished extends RunReport {
  verdict: Verdict;
  /** False when the run stays open, for another try. */
  closed: boolean;
  summary: string;
  proof?: Proof;
}

/** A command gave the closure, as the notice before this record, so only the agent has seen it. */
type Records = { closure: true };

const MAX_FINDINGS_SHOWN = 10;
const POLL_MS = 1_000;

export const finish = defineOperation({
  name: 'finish',
  summary: 'Review and verify the changes of the open run, and close it',
  caller: 'shell',
  input: () =>
    z.extend(statementsSchema(), {
      partial: z
        .optional(z.union([z.boolean(), z.string()]))
        .check(z.describe('close it as partly done; say what is left')),
      blocked: z.optional(z.string()).check(z.describe('close it as blocked, for this reason, running no check')),
      run: runField(),
    }),
  async run({ partial, blocked, run: id, ...stated }, context): Promise<Finished> {
    if (partial !== undefined && blocked !== undefined) throw new KeelsonError(messages.oneEnding());
    await awaitOtherFinish(id, context);
    const inHand = runInHand(context, id) ?? (await openOnHead(context));
    const isPlain = !id && partial === undefined && blocked === undefined;
    const run = (isPlain && leftUnverified(context, inHand)) || inHand;
    await record(stated, run);
    if (hasOutgrownItsStart(run)) await run.returnTo('Critical', messages.finishing());
    const started = await run.advance('Thinking');

    const told: string[] = [];
    let closure: string | undefined;
    run.watch((entry) => {
      if (entry.type === 'context') told.push(textOf(entry.text));
      if (entry.type === 'notice' && run.state.closed) closure = textOf(entry.text);
    });
    const passed =
      started && blocked === undefined && (await run.advance('Verification', { keepGoing: partial !== undefined }));
    const given = blocked ?? partial;
    // A run that closes has only Evolution's words left for the agent.
    if (passed || given !== undefined) told.length = 0;
    if (given !== undefined) {
      const reason =
        (typeof given === 'string' && redact(given.trim())) || run.state.blocks[0]?.message || messages.noReason();
      await run.close({ verdict: blocked === undefined ? 'partial' : 'blocked', reason });
    } else if (passed) await run.close();
    if (closure && run.state.host !== TERMINAL) await keepForUser(closure, run, context);
    if (stated.remember && isOff(context, MEMORIZE)) told.push(textOf(messages.notRemembered()));
    return outcomeOf(run, told, closure);
  },
  present: ({ summary }) => summary,
  exitCode: (report) => exitCodeOf(report),
});

/** A host moves a long command to the background. A second `finish` then waits for it, and reuses its evidence. */
async function awaitOtherFinish(id: string | undefined, context: OperationContext): Promise<void> {
  const run = runInHand(context, id);
  if (run?.state.stages.Verification.status !== 'running' || !isAttended(run.folder)) return;
  context.progress(textOf(messages.awaitingOther()));
  const pause = (): Promise<void> => setTimeout(POLL_MS, undefined, { signal: context.signal });
  while (isAttended(run.folder)) await pause();
  // It still has to close the run.
  await pause();
}

/** What an earlier `finish` of the run stated still stands, unless it is stated anew. */
async function record(stated: Statements, run: RunControl): Promise<void> {
  const given = Object.entries(stated).filter(([, value]) => value !== undefined);
  if (given.length === 0) return;
  const statements = { ...run.packet(StatementsPacket), ...Object.fromEntries(given) };
  await run.contribute({ packets: [packet(StatementsPacket, statements, 'asserted')] });
}

/** Hooks hear only the session's present run, so that one passes on the closure of an earlier one. */
async function keepForUser(closure: string, run: RunControl, { runs }: OperationContext): Promise<void> {
  const present = runs.current();
  const hasMovedOn = present && present.state.id !== run.state.id && present.state.session === run.state.session;
  if (hasMovedOn) await present.contribute({ notices: [closure] });
  else await run.contribute({ records: { closure: true } satisfies Records });
}

/** Where no hook or plan has opened a run, the changes are those since the last commit. */
function openOnHead({ runs, workspace }: OperationContext): Promise<RunControl> {
  const head = workspace.repository && workspace.status().head;
  return runs.open({ request: textOf(messages.byHand()), base: head && workspace.treeOf(head), current: true });
}

function outcomeOf(run: RunControl, told: string[], closure: string | undefined): Finished {
  const report = { ...reportOf(run.state), proof: run.packet(VerificationPacket)?.proof };
  const { verdict } = report;
  // An open serious finding is worded by its block, and one that the user allowed needs no advice.
  const findings = report.findings
    .filter((finding) => finding.accepted === undefined && (verdict || !isSerious(finding)))
    .slice(0, MAX_FINDINGS_SHOWN);
  const notes = [
    ...report.degradations.map(({ reason }) => `degraded: ${reason}`),
    ...(findings.length > 0 && !findings.some(isSerious) ? [textOf(messages.advisory())] : []),
    ...findings.map(findingLine),
    // A check that could not start blocks nothing, so no block shows its output.
    ...(verdict === 'unverified' ? report.evidence : []).flatMap(({ command, excerpt }) =>
      excerpt ? `$ ${command}\n${indent(excerpt, 2)}` : [],
    ),
  ];
  if (!verdict) {
    const lines = [
      ...notes,
      ...run.state.blocks.slice(0, MAX_FINDINGS_SHOWN).map(describeBlock),
      ...told,
      ...(run.state.blocks.length > 0 && run.state.blocks.every(isWait) ? [] : [textOf(messages.stillOpen())]),
    ];
    return { ...report, verdict: 'failed', closed: false, summary: lines.join('\n') };
  }
  const isAgent = run.state.host !== TERMINAL;
  const closing = closure && isAgent ? messages.forTheUser({ closure: indent(closure, 2) }) : closure;
  const ending =
    verdict === 'answered'
      ? messages.nothingChanged()
      : (closing ?? [textOf(messages.closedAs({ verdict: termFor(verdict) })), report.reason].join(' ').trim());
  const otherwise = verdict === 'checked' ? messages.tellChecked() : messages.tellOtherwise({ verdict });
  const next = verdict === 'verified' ? messages.tellVerified() : otherwise;
  const toAgent = isAgent && verdict !== 'answered' ? [next] : [];
  return { ...report, verdict, closed: true, summary: [...notes, ending, ...told, ...toAgent].map(textOf).join('\n') };
}

/** Only the agent sees a command's output. The user gets the outcome from Keelson itself, as the turn ends. */
export function deliverClosure({ run, workspace }: RunContext): Contribution | undefined {
  const { closure } = recordsOf<Records>(run, 'spine');
  const { closed } = run.state;
  const ruling = run.packet(ReplyPacket)?.ruling;
  // The turn does not end on a refused reply, and one that leaves work gets a closure of its own.
  if (!closure || ruling === 'refused') return undefined;
  if (ruling === 'partial') return { records: { closure: null } };
  const entries = run.entries();
  const noted = entries.findLastIndex((entry) => entry.type === 'records' && entry.plugin === 'spine');
  if (entries.slice(noted).some((entry) => entry.type === 'notice' && entry.plugin === 'spine')) return undefined;
  const own = touchedPaths(run.state);
  const isStale = (tree: string): boolean =>
    workspace.changes(tree, workspace.snapshot()).some(({ path }) => own.has(path) && fileKind(path) !== 'generated');
  const holds = closed?.tree && !isStale(closed.tree);
  const last = entries.slice(0, noted).findLast((entry) => entry.type === 'notice');
  return holds && last ? { notices: [last.text] } : undefined;
}
