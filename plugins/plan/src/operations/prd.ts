import { type Infer, KeelsonError, textOf } from '@keelson/plugin-kit';
import { redact, redactedCopy } from '@keelson/workspace';
import { withEntry, withFields, withoutEntry } from '../file/edit.ts';
import type { Sheet } from '../file/sheet.ts';
import { editSheet, type Happening, readSheet, record } from '../file/store.ts';
import { type Records, recordsIn } from '../gates/standing.ts';
import type { Ledger } from '../ledger.ts';
import { EXTERNAL, problemsOf } from '../links.ts';
import { messages } from '../messages.ts';
import { aboutOf, type Item, itemOf, spelling } from '../model.ts';
import { pastIds, proofKey } from '../survey.ts';
import { acceptanceOf } from './acceptance.ts';
import { type Row, rowsOf } from './board.ts';
import { callingRun, freeId, indexOf, proofOf, report, settle } from './desk.ts';
import { existingFiles } from './existing.ts';
import type { Commanding, itemInput, witnessInput } from './index.ts';

type Said<Output> = Promise<Output & { summary: string }>;

export async function add(
  input: Infer<typeof itemInput>,
  context: Commanding,
): Said<{ id: string; existing: string[] }> {
  const { root } = context.project;
  // The plan's file gets committed.
  const given = redactedCopy(input);
  if (given.check !== input.check) throw new KeelsonError(messages.secretInCheck());
  const existing = existingFiles(given.subject, context.workspace);
  const fields = {
    subject: given.subject,
    status: 'pending',
    description: given.description,
    effort: given.effort,
    category: given.category,
    route_family: given.routeFamily,
    load: given.load,
    failure_modes: given.failureMode,
    route_fit: given.routeFit,
    authorization: given.authorization,
    blocking: given.blocking,
    blockedBy: given.blockedBy,
    mutables: given.mutable,
    acceptance: given.acceptance,
    edge_cases: given.edgeCase,
    files: given.file,
    check: given.check,
    existingImpl: existing.length > 0 ? existing : undefined,
  };
  let id = '';
  await settle(context, () => {
    editSheet(root, 'prd', (sheet) => {
      id = freeId(sheet, given.id, given.subject);
      const edited = withEntry(sheet, { id, ...fields });
      const mutables = new Set(given.mutable && readSheet(root, 'mutables').entries.map((entry) => entry.id));
      const problemsIn = ({ entries, file }: Sheet) => problemsOf(entries.map(itemOf), file, mutables, pastIds(root));
      const cyclesIn = (each: Sheet) => problemsIn(each).filter(({ code }) => code === 'cycle');
      const line = (edited.entries.at(-1)?.first ?? 0) + 1;
      const problem = problemsIn(edited).find((each) => each.line === line) ?? cyclesIn(edited)[cyclesIn(sheet).length];
      if (problem) throw new KeelsonError(messages.notAdded({ why: problem.message }));
      return edited;
    });
    record(root, { event: 'added', id, fields });
  });
  const notes = [
    ...(existing.length > 0 ? [messages.alreadyThere({ files: existing.join(', ') })] : []),
    ...(given.acceptance ? [] : [messages.noAcceptance({ id })]),
  ];
  return { id, existing, ...(await report(context, messages.added({ id }), ...notes)) };
}

/** Throws if the item still waits for something. Without an id, the first that is ready. */
function freeItem(
  sheet: Sheet,
  ledger: Ledger,
  given: string | undefined,
  { options }: Commanding,
): { row: Row; index: number } {
  const rows = rowsOf(sheet, ledger, options);
  const id = given ?? rows.filter(({ ready }) => ready).sort((a, b) => b.budget - a.budget)[0]?.id;
  if (id === undefined) throw new KeelsonError(messages.nothingReady(), 1);
  const index = indexOf(sheet, id, (at) => rows[at]?.status !== 'completed');
  const row = rows[index] as Row;
  const waiting = row.waitingFor.filter((other) => other !== EXTERNAL);
  if (waiting.length > 0) throw new KeelsonError(messages.stillWaits({ id, ids: waiting.join(', ') }), 1);
  if (row.needsWitness) throw new KeelsonError(messages.heavyFirst({ id }), 1);
  return { row, index };
}

async function advance(
  given: string | undefined,
  context: Commanding,
  happening: (row: Row) => Pick<Happening, 'event' | 'fields'>,
  edit: (sheet: Sheet, index: number, row: Row) => Sheet,
): Promise<{ row: Row; ledger: Ledger }> {
  const { root } = context.project;
  let row!: Row;
  const ledger = await settle(context, (before) => {
    editSheet(root, 'prd', (sheet) => {
      const free = freeItem(sheet, before, given, context);
      row = free.row;
      return edit(sheet, free.index, row);
    });
    record(root, { id: row.id, ...happening(row) });
  });
  return { row, ledger };
}

export async function start(id: string | undefined, context: Commanding): Said<{ id: string; item: Row }> {
  await settle(context);
  const { row } = await advance(
    id,
    context,
    () => ({ event: 'started' }),
    (sheet, index, { id: taken, status }) => {
      if (status === 'in_progress') throw new KeelsonError(messages.taken({ id: taken }), 1);
      return withFields(sheet, index, { [spelling(sheet.entries[index]?.fields ?? {}, 'status')]: 'in_progress' });
    },
  );
  const lines = [
    messages.started({ id: row.id, subject: row.subject }),
    ...row.acceptance.map((text) => `- ${text}`),
    ...(row.acceptance.length > 0 && !row.check ? [messages.thenShowIt({ id: row.id })] : []),
  ];
  return { id: row.id, item: { ...row, status: 'in_progress', ready: false }, ...(await report(context, ...lines)) };
}

export async function done(given: Infer<typeof witnessInput>, context: Commanding): Said<{ id: string; open: number }> {
  const { id } = given;
  const before = await settle(context);
  const { row } = freeItem(readSheet(context.project.root, 'prd'), before, id, context);
  const evidence = await acceptanceOf(row, given, context);
  const happening = (item: Row) => ({ event: 'done', fields: { ...item, evidence } });
  const { ledger } = await advance(id, context, happening, (sheet, index) => withoutEntry(sheet, index));
  const open = ledger.prd.open.length;
  const run = callingRun(context);
  if (run && !run.state.closed) {
    const completed = [...(recordsIn({ run }).completed ?? []), { subject: redact(row.subject || id), evidence }];
    await run.contribute({ records: { completed } satisfies Partial<Records> });
  }
  return { id, open, ...(await report(context, messages.completed({ id, count: open }))) };
}

export async function witness(
  given: Infer<typeof witnessInput>,
  context: Commanding,
): Said<{ id: string; proof: string }> {
  const { root } = context.project;
  const { id } = given;
  const read = readSheet(root, 'prd');
  const item = read.entries.map(itemOf)[indexOf(read, id)] as Item;
  const { evidence, proof } = await proofOf(given, [aboutOf(item)], context);
  await settle(context, (ledger) => {
    editSheet(root, 'prd', (sheet) =>
      withFields(sheet, indexOf(sheet, id), { authorization: 'witnessed', witness_evidence: evidence }),
    );
    ledger.proven[proofKey({ id, claim: '', evidence })] = proof;
    record(root, { event: 'witnessed', id, fields: { evidence, proof } });
  });
  return { id, proof, ...(await report(context, messages.witnessed({ id }))) };
}

export async function pause(question: string, context: Commanding): Said<{ question: string }> {
  const run = context.runs.current();
  if (!run) throw new KeelsonError(messages.noRun());
  // A hook hears this plugin only where it has state.
  await settle(context);
  await run.contribute({
    records: { paused: run.state.turn.number, question: redact(question) } satisfies Partial<Records>,
  });
  return { question, summary: textOf(messages.paused()) };
}
