// The in-toto statement that a receipt signs.
import { basename } from 'node:path';
import { IntentPacket } from '@keelson/contracts/intake';
import { reportOf } from '@keelson/contracts/kernel';
import type { Verification } from '@keelson/contracts/verify';
import type { RunView } from '@keelson/plugin-kit';
import { VERDICTS } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import * as z from 'zod/mini';
import { judgeCriteria } from '../judge/criteria.ts';
import type { PublicReady } from '../ready/schema.ts';

const STATEMENT = 'https://in-toto.io/Statement/v1';
const PREDICATE = 'https://keelson.dev/receipt/v1';

/** What a verifier relies on. It keeps the other fields, and ignores them. */
export const statementSchema = () =>
  z.looseObject({
    _type: z.literal(STATEMENT),
    subject: z.array(z.looseObject({ digest: z.looseObject({ gitTree: z.string() }) })).check(z.minLength(1)),
    predicateType: z.literal(PREDICATE),
    predicate: z.looseObject({ run: z.string(), verdict: z.enum(VERDICTS) }),
  });

export function statementOf(run: RunView, verification: Verification, ready: PublicReady, project: string): object {
  const { state } = run;
  const { evidence, findings, degraded } = reportOf(state);
  const { tree, treeAfter, grade, fixEvidence, proof, notRun } = verification;
  const intent = run.packet(IntentPacket);
  const last = run.entries().at(-1);
  const predicate = {
    run: state.id,
    finishedAt: state.closed?.at,
    verdict: state.closed?.verdict,
    intent: { request: state.request, outcome: intent?.realIntent, nonGoals: intent?.nonGoals },
    criteria: judgeCriteria(verification.criteria, evidence, state.waivers),
    base: { gitTree: state.base },
    // A receipt travels, so the checks' output stays behind and only its digest goes.
    evidence: evidence.map(({ excerpt: _, outputFile: __, ...facts }) => facts),
    findings: findings.map(({ message: _, ...facts }) => facts),
    proof: proof && { result: proof.result, reason: proof.reason, tests: proof.tests, lines: proof.lines },
    ...{ grade, fixEvidence, notRun, degraded, waivers: state.waivers, publicReady: ready.publicReady },
    log: last && { seq: last.seq, hash: last.hash },
  };
  const name = basename(project);
  return {
    _type: STATEMENT,
    subject: [
      { name, digest: { gitTree: tree } },
      ...(treeAfter ? [{ name: `${name}, with what the checks wrote`, digest: { gitTree: treeAfter } }] : []),
    ],
    predicateType: PREDICATE,
    predicate: JSON.parse(JSON.stringify(predicate, (_, value) => (typeof value === 'string' ? redact(value) : value))),
  };
}
