import { type Infer, KeelsonError, type ToolCall, textOf } from '@keelson/plugin-kit';
import { redact, redactedCopy } from '@keelson/workspace';
import { withEntry, withFields, withoutEntry } from '../file/edit.ts';
import type { Sheet } from '../file/sheet.ts';
import { editSheet, readSheet, record } from '../file/store.ts';
import { effectsOf, held, heldPaths } from '../gates/calls.ts';
import { plannedIn, stillUnknown, withWitnessed } from '../gates/planned.ts';
import type { Assumption } from '../gates/standing.ts';
import type { Ledger } from '../ledger.ts';
import { messages } from '../messages.ts';
import { mutableOf, spelling } from '../model.ts';
import { isPlanning } from '../places.ts';
import { proofKey } from '../survey.ts';
import { callingRun, freeId, indexOf, proofOf, report, settle } from './desk.ts';
import type { Commanding, witnessInput } from './index.ts';

type Said<Output> = Promise<Output & { summary: string }>;

const unknown = (id: string, claim: string, method = '') => ({
  id,
  claim,
  witness_method: method,
  witness_evidence: '',
  status: 'unknown',
});

export async function add(
  input: { claim: string; id?: string; method?: string },
  context: Commanding,
): Said<{ id: string }> {
  const given = redactedCopy(input);
  const { root } = context.project;
  let id = '';
  await settle(context, () => {
    editSheet(root, 'mutables', (sheet) => {
      id = freeId(sheet, given.id, given.claim);
      return withEntry(sheet, unknown(id, given.claim, given.method));
    });
    record(root, { event: 'assumed', id, fields: { claim: given.claim } });
  });
  const run = callingRun(context);
  if (run && !run.state.closed && !run.state.workdir && run.state.stages.Execution.status !== 'pending') {
    await run.returnTo('Thinking', messages.newUnknown({ id }));
    await run.advance('Thinking');
  }
  return { id, ...(await report(context, messages.assumed({ id }), messages.witnessIt({ id }))) };
}

type Witnessed = Said<{ id: string; proof: string; unknown: string[] }>;

/** The closure shows the user each claim beside its evidence. */
async function announce(
  witnessed: Assumption & { proof: string },
  { mutables }: Ledger,
  context: Commanding,
): Witnessed {
  const { id, proof } = witnessed;
  const run = callingRun(context);
  if (run && (witnessed.planned || !run.state.closed))
    await run.contribute({ records: { assumptions: withWitnessed(run, witnessed) } });
  const left = [...mutables.doubts, ...stillUnknown(run)].map((each) => each.id);
  const next = left.length > 0 ? messages.stillUnknown({ ids: left.slice(0, 5).join(', ') }) : messages.allWitnessed();
  return { id, proof, unknown: left, ...(await report(context, messages.witnessed({ id }), next)) };
}

export async function witness(given: Infer<typeof witnessInput>, context: Commanding): Witnessed {
  const { root } = context.project;
  const { id } = given;
  const before = await settle(context);
  const planned = plannedIn(callingRun(context)).find((each) => each.id === id);
  if (planned) return announce({ ...planned, ...(await proofOf(given, [planned.claim], context)) }, before, context);

  const doubt = before.mutables.doubts.find((each) => each.id === id);
  const written = doubt ? undefined : readSheet(root, 'mutables');
  const claim = doubt?.claim ?? written?.entries.map(mutableOf)[indexOf(written, id)]?.claim ?? '';
  const { evidence, proof } = await proofOf(given, [claim], context);
  const after = await settle(context, (ledger) => {
    editSheet(root, 'mutables', (read) => {
      // One that was removed while unknown comes back with its evidence.
      const sheet =
        doubt && !read.entries.some((entry) => entry.id === id) ? withEntry(read, unknown(id, doubt.claim)) : read;
      const index = indexOf(sheet, id, (at) => (sheet.entries[at]?.first ?? 0) + 1 === doubt?.line);
      const entry = sheet.entries[index];
      if (!entry) return sheet;
      ledger.proven[proofKey({ ...mutableOf(entry), evidence })] = proof;
      const { fields } = entry;
      return withFields(sheet, index, {
        [spelling(fields, 'witness_evidence')]: evidence,
        [spelling(fields, 'status')]: 'witnessed',
      });
    });
    record(root, { event: 'witnessed', id, fields: { evidence, proof } });
  });
  return announce({ id, claim: redact(claim), evidence, proof }, after, context);
}

export async function check(
  command: string,
  context: Commanding,
): Promise<{ verdict: 'pass' | 'deny'; reasons: { code: string; message: string }[] }> {
  const { root } = context.project;
  const call: ToolCall = { id: '', tool: '', kind: 'shell', paths: [], command };
  const paths = isPlanning(root) ? heldPaths(call, await effectsOf(call, root, context), context) : undefined;
  const objection = paths && held(await settle(context), paths);
  if (!objection) return { verdict: 'pass', reasons: [] };
  const message = [objection.message, objection.repairAction].map(textOf).join('\n');
  return { verdict: 'deny', reasons: [{ code: objection.code, message }] };
}

function remove(root: string, event: string, goes: (id: string) => boolean): string[] {
  let removed: Sheet['entries'] = [];
  editSheet(root, 'mutables', (sheet) => {
    removed = sheet.entries.filter(({ id }) => goes(id));
    return withoutEntry(sheet, ...removed.map((entry) => sheet.entries.indexOf(entry)));
  });
  for (const { id, fields } of removed) record(root, { event, id, fields });
  return removed.map(({ id }) => id);
}

export async function clear(context: Commanding): Said<{ removed: string[] }> {
  const { proven, mutables } = await settle(context);
  const { root } = context.project;
  let removed: string[] = [];
  await settle(context, () => {
    const all = readSheet(root, 'mutables').entries.map(mutableOf);
    const open = [...mutables.doubts, ...all.filter((each) => !each.saysWitnessed || !proven[proofKey(each)])];
    removed = remove(root, 'cleared', (id) => !open.some((each) => each.id === id));
  });
  return { removed, ...(await report(context, messages.removed({ count: removed.length }))) };
}

export async function drop(
  { ids = [], all }: { ids?: string[]; all?: boolean },
  context: Commanding,
): Said<{ removed: string[] }> {
  const { root } = context.project;
  if (ids.length === 0 && !all) throw new KeelsonError(messages.dropWhich());
  const open = (await settle(context)).mutables.doubts.map(({ id }) => id);
  const removed = all ? open : ids;
  await settle(context, ({ mutables }) => {
    for (const id of removed) if (!open.includes(id)) indexOf(readSheet(root, 'mutables'), id);
    remove(root, 'dropped', (id) => removed.includes(id));
    mutables.doubts = mutables.doubts.filter(({ id }) => !removed.includes(id));
  });
  return { removed, ...(await report(context, messages.removed({ count: removed.length }))) };
}
