// refer, submit, reject and draft.
import { type Infer, KeelsonError, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { stageDraft } from '../drafts/stage.ts';
import type { Use } from '../journal.ts';
import { catalogueOf, resourceNamed } from '../library/catalogue.ts';
import { constraintsNamed, constraintsOf } from '../library/constraints.ts';
import { messages } from '../messages.ts';
import type { Records } from '../submission.ts';
import { type Call, journalOf, runOf } from './caller.ts';
import type { DraftInput, referInput } from './inputs.ts';

const MAX_KEPT_CHARS = 1_000;
const MAX_LISTED = 60;

const kept = (text: string): string => redact(text.slice(0, 2 * MAX_KEPT_CHARS)).slice(0, MAX_KEPT_CHARS);

/** All or nothing, so that a corrected call counts none twice. */
export function refer({ refs }: Infer<typeof referInput>, call: Call) {
  const { resources } = catalogueOf(call);
  const journal = journalOf(call);
  const { ever } = journal.recall();
  const host = runOf(call)?.state.host ?? '';
  const uses = refs.map(({ ruleId, constraintId, ruleHash, reason }): Use => {
    const rule = resourceNamed(resources, ruleId);
    const { id, hash } = rule;
    if (rule.kind === 'context') throw new KeelsonError(messages.contextReferred({ id }));
    const loaded = rule.hosts?.includes(host) ? hash : ever.findLast((use) => use.id === id)?.hash;
    if (!loaded) throw new KeelsonError(messages.notLoaded({ id }));
    if (loaded !== hash || (ruleHash && ruleHash !== hash)) throw new KeelsonError(messages.staleHash({ id }));
    const all = constraintsOf(rule);
    const constraints = constraintsNamed(all, constraintId).map((constraint) => constraint.id);
    if (constraints.length > 0) return { type: 'referred', id, constraints, reason: reason && kept(reason) };
    const known = all.slice(0, MAX_LISTED).map((constraint) => JSON.stringify(constraint.id));
    throw new KeelsonError(messages.unknownConstraint({ id, constraint: constraintId, known: known.join(', ') }));
  });
  journal.add(...uses);
  return { ok: true, count: uses.length };
}

async function closeTurn(use: Extract<Use, { type: 'submitted' | 'rejected' }>, call: Call) {
  journalOf(call).add(use);
  const run = runOf(call);
  await run?.contribute({ records: { attested: { turn: run.state.turn.number, ...use } } satisfies Records });
  return { ok: true };
}

export const submit = ({ summary }: { summary: string }, call: Call) =>
  closeTurn({ type: 'submitted', summary: kept(summary) }, call);

export const reject = ({ reason = '' }: { reason?: string }, call: Call) =>
  closeTurn({ type: 'rejected', reason: kept(reason) }, call);

export function draft(input: DraftInput, call: Call) {
  const staged = stageDraft(input, call, journalOf(call));
  const { id, status } = staged;
  return {
    ok: true,
    ...staged,
    next: textOf(status === 'pending' ? messages.drafted({ id }) : messages.discarded({ id })),
  };
}
