// The cards that are dealt before work goes on. Risk comes first, and a pause silences the cheap ones.

import { TaskClassification } from '@keelson/contracts/intake';
import type { RunState } from '@keelson/contracts/kernel';
import { latestRollback } from '@keelson/contracts/rollback';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Text } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import { isStalled } from '../concerns.ts';
import { joined, named } from '../lists.ts';
import type { Table } from '../table.ts';
import { askBeforeGrowing, keepAsking } from './hold.ts';
import { care, cards as names, risks as riskNames, said } from './messages.ts';
import { plannedFiles, risksOf } from './risks.ts';
import { LARGE_PLAN, PAUSE_AFTER, sequenceOf } from './sequence.ts';

export function dealCards(table: Table): void {
  const { run, options, project } = table.context;
  keepAsking(table);
  const growth = dealRisk(table);
  if (run.packet(TaskClassification)?.undo) dealRollback(table);
  if (dealPause(table, growth)) return;
  if (growth && (options.askOnRisk ?? project.mode === 'strict')) askBeforeGrowing(table, growth);
  dealShrink(table);
  if (isStalled(run)) dealNudge(table);
}

/** Returns the risky files into which this turn's work is about to grow, if it is. */
function dealRisk(table: Table): string[] | undefined {
  const { run } = table.context;
  const plan = run.packet(PlanPacket);
  if (!plan) return undefined;
  const { risks: known = [] } = table.known;
  const fresh = [...risksOf(run, plannedFiles(plan))].filter(([risk]) => !known.includes(risk));
  if (fresh.length === 0) return undefined;

  table.note({ risks: [...known, ...fresh.map(([risk]) => risk)] });
  table.deal('risk');
  for (const [risk, files] of fresh) {
    const where: Text =
      files.length > 0 ? said.riskIn({ risk: riskNames[risk](), files: named(files) }) : riskNames[risk]();
    table.say({ agent: said.riskFirst({ where, care: care[risk]() }) });
  }
  const { touched = [], turn } = run.state;
  const ahead = fresh.flatMap(([, files]) => files).filter((file) => !touched.some(({ path }) => path === file));
  return ahead.length > 0 && touched.some((file) => file.turn === turn.number) ? ahead : undefined;
}

function dealPause(table: Table, growth: string[] | undefined): boolean {
  const { run } = table.context;
  const { risks, offered } = table.known;
  // Work alone is one costly card, so most runs are spared reading the log.
  if (!table.inSession || !(risks || latestRollback(run.state) || offered !== undefined)) return false;
  const streak = [...sequenceOf(run.entries()).streak.map(({ card }) => card), ...table.dealt];
  if (streak.length < PAUSE_AFTER) return false;
  const steps = joined(streak.map((card) => names[card]()));
  if (growth) {
    table.deal('pause');
    askBeforeGrowing(table, growth, steps);
  } else {
    const files = named((run.state.touched ?? []).map(({ path }) => path));
    table.deal('pause', { agent: said.pauseAgent({ steps }), user: said.pauseUser({ steps, files }) });
  }
  return true;
}

function dealShrink(table: Table): void {
  const { run, options } = table.context;
  const plan = run.packet(PlanPacket);
  const count = plannedFiles(plan).filter((path) => fileKind(path) === 'code').length;
  const isLarge = count > (options.largePlan ?? LARGE_PLAN) && (plan?.tasks?.length ?? 0) < 2;
  if (isLarge && table.isNew('shrink')) table.deal('shrink_scope', { agent: said.shrink({ count }) });
}

function dealNudge(table: Table): void {
  const { run } = table.context;
  const last = Math.max(...(run.state.touched ?? []).map(({ turn }) => turn));
  if (table.context.surface !== 'hook' || !table.isNew(`nudge ${last}`)) return;
  const files = run.changes().flatMap(({ path }) => (['code', 'test'].includes(fileKind(path)) ? path : []));
  if (files.length > 0) table.deal('nudge', { user: said.nudge({ files: named(files) }) });
}

/** The run that the user means: this one, or else the one just before it. */
function lastWork(table: Table): Readonly<RunState> | undefined {
  const { run } = table.context;
  const [before] = run.state.touched?.length ? [run.state] : run.earlier();
  const isUndone = before && latestRollback(before)?.undone === false;
  return before?.touched?.length && before.host !== TERMINAL && !isUndone ? before : undefined;
}

function dealRollback(table: Table): void {
  const { turn } = table.context.run.state;
  if (table.known.offered === turn.number) return;
  const work = lastWork(table);
  // A rollback takes out the whole run, which may be more than "that" once the run has written in a later turn.
  if (!work || work.touched?.some((file) => file.turn > 1)) return;
  table.note({ offered: turn.number });
  table.deal('rollback', { agent: said.useRollback({ run: work.id }) });
}
