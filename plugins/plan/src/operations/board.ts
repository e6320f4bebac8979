// Readings of the plan: its items and mutables, what it lacks, and the same as a plan for workers.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stageDue } from '@keelson/contracts/kernel';
import type { Plan } from '@keelson/contracts/spine';
import { KeelsonError, type RunView, textOf } from '@keelson/plugin-kit';
import type { Sheet } from '../file/sheet.ts';
import { readSheet } from '../file/store.ts';
import { plannedIn } from '../gates/planned.ts';
import { describeDoubt } from '../gates/standing.ts';
import type { Ledger } from '../ledger.ts';
import { duplicates, EXTERNAL, type Problem, problemsOf, waits } from '../links.ts';
import { messages } from '../messages.ts';
import { type Item, itemOf, mutableOf, wordsOf } from '../model.ts';
import type { Options } from '../options.ts';
import { pastIds, proofKey, waitingOutside } from '../survey.ts';
import { FAILURE_MODES } from '../taxonomy.ts';
import { callingRun, settle } from './desk.ts';
import type { Commanding } from './index.ts';

/** An item's own fields, known or not, with what Keelson makes of them. */
export type Row = Record<string, unknown> &
  Omit<Item, 'fields' | 'evidence'> & { budget: number; waitingFor: string[]; needsWitness: boolean; ready: boolean };

type Phase = 'PLAN' | 'EXECUTE' | 'EMIT' | 'VERIFY' | 'COMPLETE';

interface Listing {
  file: string;
  problems: (Omit<Problem, 'message'> & { message: string })[];
  warnings: string[];
}
export interface Board extends Listing {
  items: Row[];
  phase: Phase;
  /** The ids of the open items, the highest budget first. */
  verificationOrder: string[];
}
export interface MutableList extends Listing {
  mutables: {
    id: string;
    claim: string;
    status: 'unknown' | 'witnessed';
    line?: number;
    proof?: string;
    why?: string;
  }[];
}

export function rowsOf(sheet: Sheet, ledger: Ledger, { confidence, heavyLoad }: Options): Row[] {
  const items = sheet.entries.map(itemOf);
  const links = waits(items);
  const unknown = new Set(ledger.mutables.doubts.map(({ id }) => id));
  const heavy = new Set(ledger.prd.heavy.map(({ id }) => id));
  return items.map(({ fields, evidence: _, ...item }) => {
    const isOpen = item.status !== 'completed';
    const needsWitness = isOpen && heavy.has(item.id);
    const doubted = item.authorization === 'witnessed' ? 'none' : item.authorization;
    const authorization = needsWitness ? doubted : isOpen && item.load > heavyLoad ? 'witnessed' : item.authorization;
    const waitingFor = [
      ...(links.get(item.id) ?? []),
      ...item.mutables.filter((id) => unknown.has(id) || ledger.mutables.broken),
      ...item.blockedBy.filter((id) => id === EXTERNAL),
    ].filter(() => isOpen);
    const named = [fields.failure_modes].flat().map(Number);
    return {
      ...fields,
      ...item,
      authorization,
      failureModes: FAILURE_MODES.filter(({ number }) => named.includes(number)),
      budget: Math.round(item.load * (1 - confidence[authorization]) * 1000) / 1000,
      waitingFor,
      needsWitness,
      ready: item.status === 'pending' && waitingFor.length === 0 && !needsWitness,
    };
  });
}

function listing({ file, lenient }: Sheet, problems: Problem[], root: string): Listing {
  const twin = file.replace(/^\.gm/, '.keelson');
  const warnings = [
    ...(lenient.length > 0 ? [messages.lenient({ file, lines: lenient.slice(0, 8).join(', ') })] : []),
    ...(twin !== file && existsSync(join(root, twin)) ? [messages.twoFiles({ file, twin })] : []),
  ];
  return {
    file,
    problems: problems.map((problem) => ({ ...problem, message: textOf(problem.message) })),
    warnings: warnings.map(textOf),
  };
}

async function read(context: Commanding): Promise<{ board: Board; ledger: Ledger; gaps: string[]; sheet: Sheet }> {
  const { root } = context.project;
  const sheet = readSheet(root, 'prd');
  const ledger = await settle(context);
  const { broken, doubts, file } = ledger.mutables;
  const mutables = new Set(broken ? [] : readSheet(root, 'mutables').entries.map(({ id }) => id));
  const problems = problemsOf(sheet.entries.map(itemOf), sheet.file, mutables, pastIds(root));
  const items = rowsOf(sheet, ledger, context.options);
  const open = items.filter(({ status }) => status !== 'completed');
  const gaps = [
    ...(broken ? [broken] : doubts.map((doubt) => describeDoubt(doubt, file))),
    ...problems.map(({ message }) => message),
    ...open.flatMap(({ id, acceptance }) => (acceptance.length > 0 ? [] : messages.noAcceptance({ id }))),
  ].map(textOf);
  const verificationOrder = open.toSorted((a, b) => b.budget - a.budget).map(({ id }) => id);
  const phase = gaps.length > 0 ? 'PLAN' : phaseOf(open, callingRun(context));
  return { board: { items, phase, verificationOrder, ...listing(sheet, problems, root) }, ledger, gaps, sheet };
}

/** A view of the run's own stages. Nothing keeps a phase. */
function phaseOf(open: Row[], run: RunView | undefined): Phase {
  const state = run?.state.closed ? undefined : run?.state;
  const stage = state && stageDue(state);
  const hasWritten = !!state?.touched?.length;
  if (stage === 'Critical' || stage === 'Fetch' || stage === 'Thinking') return 'PLAN';
  if (stage !== undefined && stage !== 'Execution') return 'VERIFY';
  if (open.length === 0) return hasWritten ? 'VERIFY' : 'COMPLETE';
  return hasWritten ? 'EMIT' : 'EXECUTE';
}

export const listItems = async (context: Commanding): Promise<Board> => (await read(context)).board;

export async function checkPlan(context: Commanding): Promise<{ planned: boolean; gaps: string[] }> {
  const { gaps } = await read(context);
  return { planned: gaps.length === 0, gaps };
}

export async function listMutables(context: Commanding): Promise<MutableList> {
  const { root } = context.project;
  const sheet = readSheet(root, 'mutables');
  const { mutables: standing, proven } = await settle(context);
  const written = sheet.entries.map(mutableOf);
  const rows = written.map((mutable) => {
    const { id, claim, line, fields } = mutable;
    const doubt = standing.doubts.find((each) => each.id === id && each.line === line);
    const verdict = doubt
      ? ({ status: 'unknown', why: doubt.flaw && textOf(doubt.flaw) } as const)
      : ({ status: 'witnessed', proof: proven[proofKey(mutable)] } as const);
    return { ...fields, id, claim, line, ...verdict };
  });
  const removed = standing.doubts
    .filter((doubt) => doubt.removed)
    .map((doubt) => ({
      id: doubt.id,
      claim: doubt.claim,
      status: 'unknown' as const,
      why: textOf(describeDoubt(doubt, sheet.file)),
    }));
  const planned = plannedIn(callingRun(context)).map(({ id, claim, proof }) => ({
    ...{ id, claim, proof },
    status: proof ? ('witnessed' as const) : ('unknown' as const),
  }));
  return { mutables: [...rows, ...removed, ...planned], ...listing(sheet, duplicates(written, sheet.file), root) };
}

/** The highest budget comes first. An item that names no files may change any, so it runs alone. */
export async function asPlan(context: Commanding): Promise<Plan> {
  const { board, sheet } = await read(context);
  const problem = board.problems.find(({ code }) => code !== 'dangling');
  if (problem) throw new KeelsonError(problem.message);
  const items = sheet.entries.map(itemOf).filter(({ status }) => status !== 'completed');
  const [links, stuck] = [waits(items), waitingOutside(items)];
  const open = board.items.filter(({ id }) => links.has(id) && !stuck.has(id)).sort((a, b) => b.budget - a.budget);
  const heavy = open.find(({ needsWitness }) => needsWitness);
  if (heavy) throw new KeelsonError(messages.heavyFirst({ id: heavy.id }), 1);
  if (open.length === 0) throw new KeelsonError(messages.nothingReady(), 1);

  const tasks = open.map(({ id, subject, description, acceptance, files, exec, check }) => ({
    id,
    subject: [...new Set([subject || id, wordsOf(description), ...acceptance.map((text) => `- ${text}`)])]
      .filter(Boolean)
      .join('\n'),
    files: files.length > 0 ? files : ['.'],
    dependsOn: links.get(id),
    exec: wordsOf(exec) || undefined,
    check: wordsOf(check) || undefined,
  }));
  return {
    outcome: textOf(messages.outcome({ file: board.file })),
    criteria: open.map(({ id, subject, check }) => ({ text: subject || id, check: wordsOf(check) || undefined })),
    files: [
      ...new Map(tasks.flatMap(({ id, files }) => files.map((path) => [path, { path, why: id }] as const))).values(),
    ],
    tasks,
  };
}
