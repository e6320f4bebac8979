// Which acceptances count in a run.
import { join } from 'node:path';
import type { ReviewedFinding } from '@keelson/contracts/review';
import { type Change, defineMessages, type RunContext } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { lineOfPath, readText } from '@keelson/workspace';
import type { Surroundings } from '../diff/diff.ts';
import { surroundingsOf } from '../diff/load.ts';
import { quoted } from '../rule.ts';
import { identityOf } from '../stages/records.ts';
import { isAgentRun } from '../stages/upstream.ts';
import { ACCEPTED_FILE, type Acceptance, acceptedHere, digestOfAcceptance, parseAcceptances } from './file.ts';

const messages = defineMessages('review.accepted', {
  notByPerson:
    'This acceptance of {code} in {file} was not made with `keelson accept`, so it does not count. Remove it. Only a person can accept a finding.',
  arrived: 'This change brings its own acceptance of {code} in {file}. Check that a person made it.',
});

export interface Standing {
  reasonFor(finding: ReviewedFinding): string | undefined;
  /** About the acceptances themselves. Nobody can accept these. */
  findings: ReviewedFinding[];
}

/**
 * An entry counts when it was there before the change, or when `accept` wrote it on this machine. Where no agent's
 * run is in play, as in CI, a committed entry counts too, and is pointed out to whoever reads the report.
 */
export async function acceptancesFor(
  { run, workspace, project }: RunContext,
  changes: Change[],
  base: Surroundings,
): Promise<Standing> {
  const reasons = new Map<string, string>();
  const findings: ReviewedFinding[] = [];
  const standing = { findings, reasonFor: (finding: ReviewedFinding) => reasons.get(identityOf(finding)) };
  const text = readText(join(workspace.root, ACCEPTED_FILE));
  // A run in a copy of the project does not see what a person has accepted since it began.
  const outside = workspace.root === project.root ? undefined : readText(join(project.root, ACCEPTED_FILE));
  if (text === undefined && outside === undefined) return standing;

  const here = new Set(acceptedHere(project.root));
  for (const entry of await entriesOrNone(outside)) {
    if (here.has(digestOfAcceptance(entry))) reasons.set(identityOf(entry), entry.reason);
  }
  const digestsIn = async (tree: Surroundings): Promise<Set<string>> =>
    new Set((await entriesOrNone(tree.read(ACCEPTED_FILE))).map(digestOfAcceptance));
  const earlier = await digestsIn(base);
  const committed = isAgentRun(run) ? new Set() : await digestsIn(surroundingsOf(workspace, 'HEAD'));
  const changed = changes.some(({ path }) => path === ACCEPTED_FILE);
  try {
    for (const [index, entry] of (await parseAcceptances(text)).entries()) {
      const digest = digestOfAcceptance(entry);
      const known = earlier.has(digest) || here.has(digest);
      if (known || committed.has(digest)) reasons.set(identityOf(entry), entry.reason);
      if (known || !changed) continue;
      const about = { code: quoted(entry.code), file: quoted(entry.file) };
      const place = {
        file: ACCEPTED_FILE,
        line: lineOfPath(text ?? '', ['accepted', index]),
        subject: digest.slice(0, 12),
      };
      findings.push(
        committed.has(digest)
          ? { ...place, code: 'acceptance_added', severity: 'low', message: messages.arrived(about) }
          : {
              ...place,
              code: 'acceptance_not_by_person',
              severity: isAgentRun(run) ? 'high' : 'medium',
              message: messages.notByPerson(about),
            },
      );
    }
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    findings.push({ code: 'acceptances_unreadable', severity: 'medium', file: ACCEPTED_FILE, message: error.text });
  }
  return standing;
}

/** A damaged copy vouches for nothing. Only the file in the workspace is the user's to repair. */
const entriesOrNone = (text: string | undefined): Promise<Acceptance[]> => parseAcceptances(text).catch(() => []);
