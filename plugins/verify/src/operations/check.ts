// `check`: a run that starts from the base with its changes already made.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { Classifier } from '@keelson/contracts/intake';
import { type RunReport, reportOf } from '@keelson/contracts/kernel';
import { ReviewPacket } from '@keelson/contracts/review';
import { VerificationPacket } from '@keelson/contracts/verify';
import { EXIT, KeelsonError, type OperationContext, packet, type RunControl, textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import { isDone, isSerious } from '@keelson/protocol';
import { copyOf, fileKind } from '@keelson/workspace';
import { receiptFileOf, receiptOf, receiptText } from '../closing.ts';
import type { Records } from '../judge/brief.ts';
import { checksFor } from '../judge/checks.ts';
import { CHECK_FAILED, NOT_PROVEN } from '../judge/verdict.ts';
import { messages } from '../messages.ts';
import { FORMATS, type Format } from '../output/formats.ts';
import type { Result } from '../output/result.ts';
import { printable } from '../output/terminal.ts';
import { ask, baseTree, stagedTree } from '../trees.ts';
import { writeOutput } from './files.ts';
import type { CheckInput } from './index.ts';

export interface CheckOutput extends Result, Pick<RunReport, 'run' | 'stages' | 'degraded'> {
  base: string;
  tree?: string;
  format: Format;
  exitCode: number;
}

export async function check(input: CheckInput, context: OperationContext): Promise<CheckOutput> {
  const { workspace, runs, signal } = context;
  const base = baseTree(workspace, input.base);
  const tree = treeToJudge(input, context);
  // Review reads from git. Only checks need the files on disk.
  const copy = input.verify && tree && tree !== workspace.snapshot() ? copyOf(workspace, tree) : undefined;
  try {
    const request = textOf(messages.checkRequest({ base: input.base ?? 'HEAD' }));
    const run = await runs.open({
      request,
      base,
      workdir: copy?.workspace.root,
      tree: input.verify ? undefined : tree,
    });
    const kind = await kindOf(input, context);
    const requireProof = input.requireProof ? 'always' : input.fix ? 'tests' : undefined;
    const records: Partial<Records> = {
      skip: !input.verify,
      fresh: input.fresh,
      bare: true,
      ...(kind && { kind }),
      ...(requireProof && { requireProof }),
    };
    await run.contribute({
      packets: [packet(WorkOrderPacket, { checks: input.check, reviewOnly: !input.verify || undefined }, 'human')],
      records: { ...records },
    });
    const files = run.changes().map(({ path }) => path);
    if (input.format === 'text') announceChecks(run, files, input, context);
    if (input.verify || files.length > 0) await run.advance('Verification', { keepGoing: true, brief: !input.verify });
    signal.throwIfAborted();
    await run.close();

    const output = { ...outputOf(run, files, input), receipt: receiptFileOf(run, context.project.root) };
    if (input.sarif) writeOutput(input.sarif, FORMATS.sarif(output));
    if (input.markdown) writeOutput(input.markdown, FORMATS.markdown(output));
    const verification = run.packet(VerificationPacket);
    if (input.receipt && verification?.tree)
      writeOutput(input.receipt, receiptText(receiptOf(run, verification, context)));
    return output;
  } finally {
    copy?.remove();
  }
}

/** A suite may take minutes, and the reader should know what they are waiting for. */
function announceChecks(run: RunControl, files: string[], input: CheckInput, context: OperationContext): void {
  if (!input.verify) return;
  const changed = files.every((path) => fileKind(path) === 'docs') ? undefined : files;
  const checks = checksFor(context, { ordered: input.check, planned: [] }, changed);
  const commands = printable(checks.map(({ command }) => command).join(', '));
  run.watch((entry) => {
    if (entry.type !== 'stage.entered' || entry.stage !== 'Verification' || !commands) return;
    context.progress(paint('dim', `${textOf(messages.running({ commands }))}\n`));
  });
}

/** Undefined for the live files, which checks may change as they run. */
function treeToJudge({ staged, verify }: CheckInput, { workspace, env }: OperationContext): string | undefined {
  if (!staged) return verify ? undefined : workspace.snapshot();
  if (!workspace.repository) throw new KeelsonError(messages.stagedWithoutGit({ folder: workspace.root }));
  return stagedTree(workspace, env);
}

/** A branch is taken for a refactor when each of its commits says so. */
async function kindOf(
  { kind, fix, base, verify }: CheckInput,
  { workspace, service }: OperationContext,
): Promise<Records['kind'] | undefined> {
  if (kind || fix) return kind ?? 'fix';
  if (!verify || !base) return undefined;
  const subjects = ask(workspace, 'log', '--format=%s', '--no-merges', '-n', '50', '--end-of-options', `${base}..HEAD`);
  const classifier = await service(Classifier);
  const read = await Promise.all(subjects.split('\n').map((subject) => classifier?.classify(subject)));
  return read.every((each) => each?.asks === 'refactor') ? 'refactor' : undefined;
}

function outputOf(run: RunControl, files: string[], input: CheckInput): CheckOutput {
  const { findings, evidence, blocks, stages, degraded, degradations, ...report } = reportOf(run.state);
  const { grade, fixEvidence, proof, notRun, tree = run.state.closed?.tree } = run.packet(VerificationPacket) ?? {};
  const verdict = report.verdict ?? 'unverified';
  const shown = new Set([CHECK_FAILED, NOT_PROVEN, ...findings.map(({ code }) => code)]);
  const isUnreviewed = run.state.stages.Review.status === 'degraded' && !run.state.packets[ReviewPacket.id];
  const isClean =
    isDone(verdict) || verdict === 'answered' || (verdict === 'unverified' && !input.verify && !isUnreviewed);
  return {
    verdict,
    reason: verdict === 'answered' ? textOf(messages.cleanTree({ base: input.base ?? 'HEAD' })) : report.reason,
    ...{ findings, evidence, grade, fixEvidence, proof, notRun, files, stages, degraded, tree },
    problems: [
      ...blocks.filter(({ code }) => !shown.has(code)).map(({ message, repairAction }) => `${message} ${repairAction}`),
      ...degradations.map(({ reason }) => reason),
    ],
    run: report.run,
    base: run.state.base ?? '',
    format: input.format,
    exitCode: isClean && !findings.some(isSerious) ? EXIT.ok : EXIT.notVerified,
  };
}
