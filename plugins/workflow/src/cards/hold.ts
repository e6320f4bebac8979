// Puts the growth of the work to the user. No file changes while Thinking waits for the answer.

import { PlanPacket } from '@keelson/contracts/spine';
import { answerTo, type Objection } from '@keelson/plugin-kit';
import { named } from '../lists.ts';
import type { Workflow } from '../options.ts';
import { type Records, recordsIn } from '../records.ts';
import type { Table } from '../table.ts';
import { said } from './messages.ts';
import { plannedFiles } from './risks.ts';

type Hold = Records['held'][number];

const LEAVE_OUT = 'leave_out';

const stillPlanned = ({ files }: Hold, { run }: Workflow): string[] =>
  plannedFiles(run.packet(PlanPacket)).filter((path) => files.includes(path));

function ask({ choice: id, files: paths, steps }: Hold, table: Table): void {
  const files = named(paths);
  const question = steps ? said.growsAgain({ steps, files }) : said.growsRisky({ files });
  const options = [
    { id: 'go_on', label: said.goOn(), description: said.goOnMeans() },
    { id: LEAVE_OUT, label: said.leaveOut(), description: said.leaveOutMeans() },
  ];
  table.choices.push({ id, question, options });
}

export function askBeforeGrowing(table: Table, files: string[], steps?: string): void {
  if (!table.inSession) return;
  const { held = [] } = table.known;
  const hold = { choice: `workflow.grow.${held.length + 1}`, files, steps };
  table.note({ held: [...held, hold] });
  ask(hold, table);
}

/** A choice lapses when its stage begins again. It stands for as long as the plan has its files. */
export function keepAsking(table: Table): void {
  for (const hold of table.known.held ?? []) if (stillPlanned(hold, table.context).length > 0) ask(hold, table);
}

export function declinedFiles(context: Workflow): Objection | undefined {
  const { run } = context;
  const declined = (recordsIn(run).held ?? []).filter(({ choice }) => answerTo(run, choice)?.option === LEAVE_OUT);
  const files = named(declined.flatMap((hold) => stillPlanned(hold, context)));
  if (!files) return undefined;
  return { code: 'declined_files', message: said.declined({ files }), repairAction: said.planWithout({ files }) };
}
