import { posix } from 'node:path';
import { type ReviewedFinding, ReviewPacket } from '@keelson/contracts/review';
import { defineMessages, KeelsonError, type OperationContext } from '@keelson/plugin-kit';
import { pathWithin, redact } from '@keelson/workspace';
import { ACCEPTED_FILE, type Acceptance, addAcceptances } from './file.ts';

const messages = defineMessages('review.accept', {
  noFinding:
    'No recent review found {code} in {place}. Run `keelson check`, and give the code and place that it prints.',
  personOnly: 'Only a person can accept a finding. Repair it, or say in your result why it should be accepted.',
  notOurs: '{code} cannot be accepted for good. To pass it in one run, use `keelson waive {code}`.',
  several: '{file} has {count} findings of {code}, on lines {lines}. Name one as {file}:LINE, or pass --all.',
});

export interface AcceptInput {
  code: string;
  place: string;
  reason: string;
  all: boolean;
}

const RUNS_SEARCHED = 50;

export async function acceptFinding(
  { code, place, reason, all }: AcceptInput,
  context: OperationContext,
): Promise<{ file: string; accepted: Acceptance[] }> {
  // The kernel knows a governed session's shell. These mark a worker that Keelson started itself.
  if (context.env.KEELSON_TASK || context.env.KEELSON_LENS) throw new KeelsonError(messages.personOnly());
  const [, named = place, line] = /^(.+):(\d+)$/.exec(place) ?? [];
  const file = pathWithin(context.project.root, posix.normalize(named.replaceAll('\\', '/'))) ?? named;
  const inFile = latestFindings(code, file, context);
  const chosen = inFile.filter((finding) => line === undefined || finding.line === Number(line));
  if (chosen.length === 0) throw new KeelsonError(messages.noFinding({ code, place }));
  const subjects = [...new Set(chosen.map(({ subject = '' }) => subject))];
  if (subjects.length > 1 && line === undefined && !all) {
    throw new KeelsonError(
      messages.several({ file, code, count: chosen.length, lines: chosen.map((finding) => finding.line).join(', ') }),
    );
  }
  const at = new Date(context.now()).toISOString();
  const accepted = subjects.map((subject) => ({ code, file, subject, reason: redact(reason), at }));
  await addAcceptances(context.project.root, accepted);
  return { file: ACCEPTED_FILE, accepted };
}

/** From the newest run that has any. */
function latestFindings(code: string, file: string, { runs }: OperationContext): ReviewedFinding[] {
  const matches = (finding: { code: string; file?: string }): boolean => finding.code === code && finding.file === file;
  for (const id of runs.ids().slice(0, RUNS_SEARCHED)) {
    const run = runs.get(id);
    const found = run.packet(ReviewPacket)?.findings.filter(matches) ?? [];
    if (found.length > 0 && file !== ACCEPTED_FILE) return found;
    if (run.state.findings.some(({ finding }) => matches(finding))) throw new KeelsonError(messages.notOurs({ code }));
  }
  return [];
}
