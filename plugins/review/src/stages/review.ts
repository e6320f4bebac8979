import { isBareDiff } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { type ReviewedFinding, ReviewPacket } from '@keelson/contracts/review';
import { StatementsPacket } from '@keelson/contracts/spine';
import {
  type Change,
  type Contribution,
  defineMessages,
  type Finding,
  packet,
  type RunContext,
  type RunView,
} from '@keelson/plugin-kit';
import { isSerious, TERMINAL } from '@keelson/protocol';
import { acceptancesFor } from '../acceptance/standing.ts';
import type { Request } from '../diff/diff.ts';
import { loadEdits, surroundingsOf } from '../diff/load.ts';
import type { Options } from '../options.ts';
import { bySeverityAndPlace, reviewDiff } from '../review-diff.ts';
import { RULES } from '../rules/index.ts';
import { crossCheck } from '../skeptics/cross-check.ts';
import { withOrders } from './orders.ts';
import { newOverrides } from './overrides.ts';
import { digestOf, identityOf, raisedIn } from './records.ts';
import { checkUpstream } from './upstream.ts';

const messages = defineMessages('review', {
  clean: '{files|# file|# files} read, no findings',
  found: '{files|# file|# files} read, {findings|# finding|# findings}',
  ruleFailed: 'The review rule {code} failed ({cause}), so what it looks for may have been missed.',
  ifOrdered:
    'If the user ordered this for the test, quote the sentence that names it: `keelson finish --ordered "<their words>"`.',
  notAnOrder: "What you gave with --ordered is not in the user's prompt, or orders no such thing for this test.",
  more: '{count|# more finding is|# more findings are} not listed. Repair those above to see them.',
});

/** Every hook reads the run's state, so it must stay small. */
const MAX_FINDINGS = 200;

export async function review(changes: Change[], context: RunContext<Options>): Promise<Contribution> {
  const { run, workspace, options } = context;
  const upstream = await checkUpstream(run, changes);
  const base = surroundingsOf(workspace, run.state.base ?? 'HEAD', changes);
  const { edits, unread } = loadEdits(workspace, workspace.withInnerFiles(changes));
  const inDiff = await reviewDiff(
    edits,
    base,
    RULES.filter(({ code }) => options.severity[code] !== 'off'),
    requestOf(run),
  );

  const acceptances = await acceptancesFor(context, changes, base);
  const judged = [...upstream.findings, ...(await withOrders(inDiff.findings, context))].flatMap((finding) => {
    const severity = options.severity[finding.code] ?? finding.severity;
    return severity === 'off'
      ? []
      : { ...finding, severity, accepted: acceptances.reasonFor(finding) ?? finding.accepted };
  });
  const { findings, skeptics, degraded, votes } = await crossCheck(
    shortList([...acceptances.findings, ...newOverrides(edits), ...judged]),
    edits,
    context,
  );

  const changesDigest = digestOf(changes);
  const serious = findings.filter(({ severity }) => isSerious({ severity }));
  const raised = [
    ...raisedIn(run),
    ...serious.map(({ code, file, subject }) => ({ code, file, subject, changesDigest })),
  ];
  const standing = findings.filter(({ refuted }) => !refuted);
  const files = edits.length;
  const [failure] = inDiff.failures;
  const result = packet(ReviewPacket, {
    upstream: upstream.checks,
    filesReviewed: edits.map(({ path }) => path),
    filesUnread: unread,
    changesDigest,
    findings,
    skeptics,
  });
  const aboutTests = new Set(
    inDiff.findings
      .filter(({ orderable }) => orderable?.kinds.some((kind) => /skip|remove|change/.test(kind)))
      .map(identityOf),
  );
  const mayBeOrdered =
    run.state.host !== TERMINAL &&
    standing.some((finding) => isSerious(finding) && aboutTests.has(identityOf(finding)));
  const hint = run.packet(StatementsPacket)?.ordered ? messages.notAnOrder() : messages.ifOrdered();
  return {
    // Without its packet the run cannot pass, and it must not: a rule that threw has vouched for nothing.
    packets: failure ? [] : [result],
    context: mayBeOrdered ? [hint] : [],
    findings: standing.map(
      ({ code, severity, message, file, line, accepted }): Finding => ({
        code,
        severity,
        message,
        file,
        line,
        accepted,
      }),
    ),
    records: {
      ...(votes && { votes }),
      ...(raised.length > 0 && {
        raised: [...new Map(raised.map((finding) => [identityOf(finding), finding])).values()],
      }),
    },
    note: standing.length > 0 ? messages.found({ files, findings: standing.length }) : messages.clean({ files }),
    degraded: failure ? messages.ruleFailed(failure) : degraded,
  };
}

function requestOf(run: RunView): Request | undefined {
  const read = isBareDiff(run) ? undefined : run.packet(TaskClassification);
  return read && { text: `${run.state.request}\n${run.state.turn.prompt}`, mentions: read.mentions ?? [] };
}

/** What is left out still blocks, through one finding as severe as the worst of it. */
function shortList(findings: ReviewedFinding[]): ReviewedFinding[] {
  const isAccepted = ({ accepted }: ReviewedFinding): number => Number(accepted !== undefined);
  const sorted = findings.toSorted((a, b) => isAccepted(a) - isAccepted(b) || bySeverityAndPlace(a, b));
  const rest = sorted.slice(MAX_FINDINGS).filter((finding) => !isAccepted(finding));
  const severity = rest[0]?.severity;
  const listed = sorted.slice(0, MAX_FINDINGS);
  return severity
    ? [...listed, { code: 'more_findings', severity, message: messages.more({ count: rest.length }) }]
    : listed;
}
