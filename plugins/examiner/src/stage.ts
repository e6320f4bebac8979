// In Verification, once the checks hold nothing against the change.
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { EXAMINATION_DUE } from '@keelson/contracts/examiner';
import { headlessAgent } from '@keelson/contracts/hosts';
import { FINISH } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { type Contribution, type Objection, type RunContext, type Text, textOf } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { isSource } from '@keelson/workspace';
import { codeOf, runTest } from './challenge.ts';
import { standingIn, UNMET } from './dispute.ts';
import { messages } from './messages.ts';
import { isCalledFor } from './occasion.ts';
import type { Options } from './options.ts';
import { type Challenge, challengesIn, type Records, recordsIn, withChallenges } from './records.ts';
import { subjectOf } from './subject.ts';

type Context = RunContext<Options>;

const hasFailed = ({ run }: Context): boolean => run.packet(VerificationPacket)?.verdict === 'failed';

/** Without a runner that reports tests, no examiner's test could count. */
function isDue(context: Context): boolean {
  const { run } = context;
  const { verdict } = run.packet(VerificationPacket) ?? {};
  return (
    isCalledFor(context) &&
    !recordsIn(run).examination &&
    (isDone(verdict) || verdict === 'partial') &&
    (run.packet(VerificationEvidence) ?? []).some(({ counts }) => counts) &&
    run.changes().some(({ path }) => isSource(path))
  );
}

/** In a session the agent starts a subagent, unless the project has named a host. */
const isForAgent = ({ run, options }: Context): boolean => run.state.kind === 'session' && !options.host;

async function examineHere(context: Context): Promise<Partial<Records>> {
  const { run, options, service, workspace } = context;
  const missed = (why: Text) => ({ missed: textOf(why) });
  const host = options.host ?? run.packet(WorkOrderPacket)?.exec ?? '';
  const [agent, subject] = [await service(headlessAgent(host)), subjectOf(run, workspace)];
  if (!agent || !subject) return missed(options.host ? messages.unknownHost({ host }) : messages.noHost());
  const challenges = await (await import('./headless.ts')).examineWith(agent, subject, context);
  if (!challenges) return missed(messages.noAnswer({ host }));
  return { examination: { examiner: host, challenges: challenges.map((each) => ({ ...each, isPut: true })) } };
}

export async function examine(context: Context): Promise<Contribution | undefined> {
  const { run, surface, workspace } = context;
  if (surface !== 'cli' || hasFailed(context)) return undefined;
  if (isDue(context) && !isForAgent(context) && !recordsIn(run).missed) return { records: await examineHere(context) };
  const standing = standingIn(run);
  if (standing.length === 0) return undefined;
  const tree = workspace.snapshot();
  const challenges: Challenge[] = [];
  for (const challenge of challengesIn(run)) {
    let { last } = challenge;
    if (standing.includes(challenge) && last.tree !== tree) {
      const { ending, output } = await runTest(challenge.path, codeOf(run, challenge), tree, context);
      last = { tree, passed: ending === 'passed', output };
    }
    challenges.push({ ...challenge, last, isPut: true });
  }
  return { records: withChallenges(run, challenges) };
}

export function objections(context: Context): Objection[] {
  const { run, workspace } = context;
  if (hasFailed(context)) return [];
  if (isDue(context) && !recordsIn(run).missed) {
    const repairAction = isForAgent(context) ? messages.startOne() : messages.finishAgain();
    return [{ code: EXAMINATION_DUE, message: messages.due(), repairAction, repairWith: FINISH }];
  }
  const standing = standingIn(run);
  const tree = standing.length > 0 && workspace.snapshot();
  return standing.flatMap((challenge): Objection[] => {
    const { path, quote, last } = challenge;
    const about = { code: UNMET, subject: path };
    if (last.tree !== tree)
      return [{ ...about, message: messages.notRunAgain(), repairAction: messages.finishAgain() }];
    if (last.passed) return [];
    const message = messages.unmet({ quote, path, output: last.output, code: codeOf(run, challenge) });
    const repairAction = run.state.kind === 'session' ? messages.mend() : messages.mendOnly();
    return [{ ...about, message, repairAction, failure: true }];
  });
}
