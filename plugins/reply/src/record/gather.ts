import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { TaskClassification } from '@keelson/contracts/intake';
import { type CheckOutcome, type Evidence, VerificationEvidence } from '@keelson/contracts/verify';
import type { RunContext } from '@keelson/plugin-kit';
import { fileKind, pathsOf } from '@keelson/workspace';
import { isSameFile } from '../said/sentences.ts';
import { type ChangedText, changedTexts } from './changed-text.ts';
import type { Deed, Facts } from './facts.ts';
import { earlierRuns } from './session.ts';

/** These say nothing against the code. */
const INCONCLUSIVE: CheckOutcome[] = [
  'flaky',
  'masked',
  'cannot_fail',
  'watch_mode',
  'missing_program',
  'tree_changed',
];

export function gatherFacts(context: RunContext): Facts {
  const { run, workspace } = context;
  const changes = run.changes();
  const earlier = earlierRuns(run);
  const git = (...args: string[]): string =>
    workspace
      .git(args, { accept: [0, 128] })
      .toString()
      .trim();
  return {
    deeds: deedsOf(context),
    isWork: (run.packet(TaskClassification)?.path ?? 'fast_path') !== 'fast_path',
    changed: pathsOf(changes),
    earlier: {
      changed: earlier.flatMap(({ touched = [] }) => touched.map(({ path }) => path)),
      ranCommands: earlier.some(
        ({ toolCalls, packets }) => toolCalls.shell || toolCalls.subagent || packets[VerificationEvidence.id],
      ),
    },
    mostTestsAdded: () => changedTexts(workspace, changes).reduce((sum, file) => sum + mostTestsIn(file), 0),
    exists: (path) =>
      existsSync(resolve(workspace.root, path)) || workspace.files().some((file) => isSameFile(file, path)),
    uncommitted() {
      if (!workspace.repository) return undefined;
      const isFresh =
        Number(git('log', '-1', '--no-show-signature', '--format=%ct')) * 1000 >= Date.parse(run.state.openedAt);
      const { dirty } = workspace.status();
      const own = pathsOf(changes);
      // A commit of the run's would have taken some of its files along.
      if (own.length > 0) return own.every((path) => dirty.includes(path)) && !isFresh ? own[0] : undefined;
      return isFresh
        ? undefined
        : earlier.flatMap(({ touched = [] }) => touched).find(({ path }) => dirty.includes(path))?.path;
    },
    isUnpushed: () => workspace.repository !== undefined && git('rev-list', '-1', 'HEAD', '--not', '--remotes') !== '',
  };
}

function deedsOf(context: RunContext): Deed[] {
  const { run } = context;
  const entries = run.entries();
  const endings = new Map(
    entries.flatMap((entry) => (entry.type === 'action' && entry.outcome ? [[entry.id, entry.outcome]] : [])),
  );
  const checkedAt = entries.findLast(
    (entry) => entry.type === 'packet' && entry.packet.type === VerificationEvidence.id,
  );
  const deeds = entries.flatMap((entry): Deed | Deed[] => {
    if (entry === checkedAt) return (run.packet(VerificationEvidence) ?? []).map(checkOf);
    if (entry.type !== 'action' || entry.action !== 'tool.before') return [];
    const ending = endings.get(entry.id);
    if (entry.kind === 'edit') return ending === 'ok' ? { type: 'edit', paths: entry.paths ?? [] } : [];
    if (entry.kind === 'shell')
      return {
        type: 'command',
        text: entry.text ?? '',
        ok: ending === 'ok' || (ending === 'failed' ? false : undefined),
      };
    return entry.kind === 'subagent' || entry.uses?.kind === 'mcp' ? { type: 'unseen' } : [];
  });
  return checkedAt && run.packet(VerificationEvidence)?.length ? deeds : [...standingChecks(context), ...deeds];
}

/** What an earlier run's checks showed still holds while the files are the same. */
function standingChecks({ run, workspace }: RunContext): Deed[] {
  const evidence = earlierRuns(run)
    .map(({ packets }) => (packets[VerificationEvidence.id]?.data ?? []) as Evidence[])
    .find(({ length }) => length > 0);
  const tree = evidence?.some(({ passed }) => !passed) && workspace.snapshot();
  return (evidence ?? []).filter((check) => check.tree === tree).map(checkOf);
}

const checkOf = ({ command, kind, outcome, passed, counts }: Evidence): Deed => ({
  type: 'check',
  command,
  kind: kind ?? (counts && 'test'),
  failed: !passed && !INCONCLUSIVE.includes(outcome ?? 'failed'),
  tests: counts && counts.passed + counts.failed + counts.skipped,
});

const DECLARES =
  /\b(?:test|it|specify|Run)(?:\.\w+)*\s*[(`'"]|\b(?:def|func|fn|void|fun) +test|[@[](?:\w+::)?test\b|^>>> /i;
const ASSERTS = /\b(?:assert|expect|require\.|should\b|t\.(?:Error|Fatal))/i;
const ROW = /^[[({"'`\d-].*,$|^\{$/;
const GENERATES = /\.each\b|parametrize|\bfor\b|forEach/;

/** People count a test by its declaration, its assertion or its row in a table. */
function mostTestsIn({ path, added }: ChangedText): number {
  const count = (sign: RegExp): number => added.filter((line) => sign.test(line)).length;
  if (
    fileKind(path) !== 'test' &&
    !/test|spec/i.test(path) &&
    count(DECLARES) === 0 &&
    !(path.endsWith('.rs') && count(ASSERTS))
  )
    return 0;
  const known = Math.max(count(DECLARES), count(ASSERTS), count(ROW));
  return added.length > 0 && (known === 0 || count(GENERATES) > 0) ? Number.POSITIVE_INFINITY : known;
}
