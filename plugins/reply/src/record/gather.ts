import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Classifier, TaskClassification } from '@keelson/contracts/intake';
import { StatementsPacket } from '@keelson/contracts/spine';
import { type CheckOutcome, type Evidence, VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import type { RunContext } from '@keelson/plugin-kit';
import type { Entry } from '@keelson/protocol';
import { fileKind, pathsOf } from '@keelson/workspace';
import { isSameFile } from '../said/sentences.ts';
import { type ChangedText, changedTexts } from './changed-text.ts';
import { mayHaveWorked } from './commands.ts';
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

export async function gatherFacts(context: RunContext): Promise<Facts> {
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
    isIdleTurn: await isIdleTurn(context),
    unshown: unshownIn(context),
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

async function isIdleTurn(context: RunContext): Promise<boolean> {
  const { turn, touched } = context.run.state;
  if (!touched || touched.some((file) => file.turn === turn.number)) return false;
  const entries = context.run.entries();
  const promptAt = entries.findLastIndex((entry) => entry.type === 'action' && entry.action === 'prompt');
  // Checks that Keelson ran mean that earlier work is only now handed in.
  if (deedsIn(entries.slice(promptAt + 1), context).some((deed) => deed.type === 'check' || mayHaveWorked(deed))) {
    return false;
  }
  const asked = await (await context.service(Classifier))?.classify(turn.prompt);
  return asked !== undefined && asked.path !== 'fast_path' && asked.flow !== 'D' && !asked.goesOn;
}

/** A change of behaviour whose tests run none of it, or notice none of it. */
function unshownIn({ run }: RunContext): string | undefined {
  const { proof } = run.packet(VerificationPacket) ?? {};
  const stated = run.packet(StatementsPacket);
  if (!proof?.wantsTest || stated?.untested) return undefined;
  const kind = stated?.kind ?? run.packet(TaskClassification)?.asks;
  const isUnrun = proof.result === 'never_run' && proof.lines.every(({ mark }) => mark === 'never');
  return isUnrun || (proof.result === 'unnoticed' && kind === 'fix') ? proof.reason : undefined;
}

function deedsOf(context: RunContext): Deed[] {
  const deeds = deedsIn(context.run.entries(), context);
  return deeds.some(({ type }) => type === 'check') ? deeds : [...standingChecks(context), ...deeds];
}

function deedsIn(entries: Entry[], { run }: RunContext): Deed[] {
  const endings = new Map(
    entries.flatMap((entry) => (entry.type === 'action' && entry.outcome ? [[entry.id, entry.outcome]] : [])),
  );
  const checkedAt = entries.findLast(
    (entry) => entry.type === 'packet' && entry.packet.type === VerificationEvidence.id,
  );
  return entries.flatMap((entry): Deed | Deed[] => {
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
