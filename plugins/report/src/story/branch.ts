// A whole branch as one story. A file counts as judged only as far as runs account for each step from its base to now.
import { type Change, KeelsonError, type OperationContext, type RunView, textOf } from '@keelson/plugin-kit';
import { isDone, type Verdict } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { everyRun } from '../runs.ts';
import { diffsOf } from './diff.ts';
import { words } from './messages.ts';
import { changesOf, type Story, storyOf, withoutSecrets } from './story.ts';

const MAX_RUNS = 500;
const NAMED_FILES = 5;

interface Step {
  run: RunView;
  changes: Change[];
}

const needsRun = ({ path }: Change): boolean => !['docs', 'generated'].includes(fileKind(path));

/** The steps that led to a file's present content, newest first, and whether they reach back to its base. */
function historyOf(change: Change, steps: Step[]): { made: Step[]; isWhole: boolean } {
  const made: Step[] = [];
  let { path, after: content } = change;
  for (const step of steps) {
    const own = step.changes.find((each) => each.path === path && each.after === content);
    if (!own) continue;
    made.push(step);
    [path, content] = [own.from ?? own.path, own.before];
    if (content === change.before) return { made, isWhole: true };
  }
  return { made, isWhole: false };
}

/** The steps that led on from a file's base, for as long as nobody else edited it. */
function beginningOf({ path, from = path, before }: Change, steps: Step[]): Step[] {
  let content = before;
  return steps.toReversed().filter(({ changes }) => {
    const own = changes.find((each) => each.path === from && each.before === content);
    if (own) content = own.after;
    return own;
  });
}

/** A run answers only for its own change, so a later pass does not raise an earlier verdict. */
function verdictOver([last, ...earlier]: Story[]): Verdict {
  if (!last?.verdict || !isDone(last.verdict)) return last?.verdict ?? 'unverified';
  if (earlier.some(({ verdict }) => verdict === 'partial')) return 'partial';
  if (earlier.some(({ verdict }) => !isDone(verdict ?? undefined))) return 'unverified';
  return earlier.some(({ verdict }) => verdict === 'checked') ? 'checked' : last.verdict;
}

export async function branchStoryOf(ref: string, context: OperationContext): Promise<Story> {
  const { workspace, runs } = context;
  workspace.treeOf(ref);
  const parted = workspace.ask(['merge-base', '--end-of-options', ref, 'HEAD'], { accept: [0, 1, 128] }) || ref;
  const tree = workspace.snapshot();
  const changes = workspace.changes(workspace.treeOf(parted), tree);
  const steps: Step[] = [];
  for (const run of everyRun(context)) {
    if (run.state.closed?.tree || !run.state.closed) steps.push({ run, changes: changesOf(run, context) ?? [] });
    if (steps.length >= MAX_RUNS) break;
  }
  // A review that ran no check says less than the run that made the change.
  const judging = steps.filter(({ run: { state } }) => state.touched || state.stages.Verification.status !== 'skipped');
  const histories = changes.map((change) => ({ change, ...historyOf(change, judging) }));
  const taken = new Set(
    histories.flatMap(({ change, made, isWhole }) => (isWhole ? made : [...made, ...beginningOf(change, judging)])),
  );
  const used = steps.filter((step) => taken.has(step));
  const stories: Story[] = [];
  for (const { run } of used) stories.push(await storyOf(run, context, runs.verify(run.state.id).ok));
  const ofCode = stories.filter((_, at) => used[at]?.changes.some(needsRun));
  const [last] = ofCode.length > 0 ? ofCode : stories;
  if (!last) throw new KeelsonError(messages.noRunsOnBranch({ ref }));

  const judged = used[stories.indexOf(last)]?.run.state.closed?.tree;
  const unseen = [
    ...histories.flatMap(({ change, isWhole }) => (isWhole ? [] : change)),
    ...(judged ? workspace.changes(judged, tree) : []),
  ].filter(needsRun);
  const paths = [...new Set(unseen.map(({ path }) => path))];
  const verdict = verdictOver(ofCode.length > 0 ? ofCode : [last]);
  const cause =
    ofCode.find((story) => story.verdict === verdict) ?? ofCode.find((story) => !isDone(story.verdict ?? undefined));
  const gap = paths.length > 0 && words.unseen({ files: paths.slice(0, NAMED_FILES).join(', '), ref });

  /** Of a file, only the story of its last change has the right lines. */
  const latest = (path: string | undefined): Story | undefined => {
    const [step] = histories.find(({ change }) => change.path === path)?.made ?? [];
    return step && stories[used.indexOf(step)];
  };
  const findings = stories.flatMap((story) =>
    story.findings.map((finding) => (latest(finding.file) === story ? finding : { ...finding, line: undefined })),
  );
  const [oldest] = stories.slice(-1);
  return withoutSecrets({
    ...last,
    title: workspace.ask(['branch', '--show-current']) || ref,
    request: '',
    openedAt: oldest?.openedAt ?? last.openedAt,
    verdict: gap && isDone(verdict) ? 'unverified' : verdict,
    reason: gap ? textOf(gap) : cause?.reason,
    parts: stories
      .toReversed()
      .map(({ run, title, verdict: own, proof }) => ({ run, title, verdict: own, tests: proof?.tests ?? [] })),
    criteria: [
      ...new Map(
        stories
          .flatMap(({ criteria }) => criteria)
          .toReversed()
          .map((each) => [each.text, each]),
      ).values(),
    ],
    findings,
    waivers: stories.flatMap(({ waivers }) => waivers),
    logIntact: stories.every(({ logIntact }) => logIntact),
    proof: undefined,
    fixEvidence: undefined,
    graph: undefined,
    files: diffsOf(workspace, changes, findings).map((file) => {
      const { why, exercised, marks } = latest(file.path)?.files?.find(({ path }) => path === file.path) ?? {};
      return { ...file, why, exercised, marks };
    }),
  });
}
