// With a host and no plan, a worker that can only read drafts one.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Graph } from '@keelson/contracts/graphify';
import { type Plan, PlanPacket } from '@keelson/contracts/spine';
import { Checks } from '@keelson/contracts/verify';
import { KeelsonError, packet, textOf } from '@keelson/plugin-kit';
import { oneLine, paint } from '@keelson/plugin-kit/text';
import { isKeelsonError } from '@keelson/protocol';
import { redactedJson } from '@keelson/workspace';
import { readerWith } from '../lanes/answer.ts';
import { hintSection, titled } from '../lanes/brief.ts';
import { words } from '../lanes/brief-messages.ts';
import { type Driver, shown } from '../lanes/driver.ts';
import { runLane } from '../lanes/lane.ts';
import { messages } from '../messages.ts';
import { laneIn, progressIn } from '../records.ts';
import { DRAFT } from '../tasks.ts';
import { checkedPlan } from './terms.ts';

const SHAPE: Plan = {
  outcome: '…',
  criteria: [{ text: '…', check: '…' }],
  nonGoals: ['…'],
  files: [{ path: '…', why: '…' }],
  tasks: [{ id: '…', subject: '…', files: ['…'], dependsOn: ['…'], check: '…', estimate: 60 }],
};
const SECONDS_TO_OBJECT = 30;

const planFileOf = ({ run }: Pick<Driver, 'run'>): string => join(run.folder, 'plan.json');

async function briefOf({ run, terms, context }: Driver, feedback = ''): Promise<string> {
  const { request } = run.state;
  const commands = terms.checks.length > 0 ? terms.checks : ((await context.service(Checks))?.commands() ?? []);
  const parts = [
    `# ${textOf(words.task())}\n${request}`,
    `${textOf(words.draft())}\n${JSON.stringify(SHAPE)}`,
    words.draftRules(),
    ...(commands.length > 0 ? [words.draftChecks({ commands: commands.join('; ') })] : []),
    ...hintSection((await (await context.service(Graph))?.slice(request)) ?? []),
    ...titled(words.refused(), feedback),
  ];
  return `${parts.map(textOf).join('\n\n')}\n`;
}

export async function draft(driver: Driver, print: (line: string) => void): Promise<void> {
  const { run, terms, context } = driver;
  const reader = readerWith(async (given) => {
    try {
      const plan = await checkedPlan(given, context.project.root, 'plan.json');
      // Who does the work is the user's to say.
      return { value: { ...plan, tasks: plan.tasks?.map(({ exec, ...task }) => task) } };
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      return { problem: error.message };
    }
  });
  const task = { id: DRAFT, subject: textOf(messages.drafting()), files: [], dependsOn: [] };
  const brief = (feedback?: string) => briefOf(driver, feedback);
  const work = { task, from: terms.origin, rank: 0, alone: true, readOnly: true, brief, reader };
  if (laneIn(run, DRAFT)?.status !== 'done' && !(await runLane(driver, work))) {
    const { message = '', repairAction = '' } = progressIn(run, DRAFT).failure ?? {};
    throw new KeelsonError(messages.noDraft({ why: message, repair: repairAction }), 1);
  }
  const plan = laneIn(run, DRAFT)?.output as Plan;
  writeFileSync(planFileOf(driver), `${redactedJson(plan, 2)}\n`);
  await run.contribute({ packets: [packet(PlanPacket, plan, 'asserted')] });
  print(described(plan, shown(driver, planFileOf(driver))));
  if (!terms.yes && process.stdin.isTTY && process.stdout.isTTY) await timeToObject(context.signal, print);
}

function described({ outcome, criteria, tasks = [] }: Plan, file: string): string {
  const dim = (text: string | undefined): string => (text ? `  ${paint('dim', oneLine(text, 400))}` : '');
  return [
    paint('bold', textOf(messages.planIs({ outcome: oneLine(outcome, 200) }))),
    ...criteria.map(({ text, check }) => `  ◇ ${oneLine(text, 200)}${dim(check && `$ ${check}`)}`),
    ...tasks.flatMap(({ id, subject, files, dependsOn = [], check }) => [
      `  ${oneLine(id, 40)}: ${oneLine(subject, 200)}${dim(dependsOn.length > 0 ? `← ${dependsOn.join(', ')}` : '')}`,
      ...[files.join(', '), check && `$ ${check}`].flatMap((detail) => (detail ? `  ${dim(detail)}` : [])),
    ]),
    `${textOf(messages.planKept({ file }))}\n`,
  ].join('\n');
}

/** Someone who is watching can stop a wrong plan. Someone who has walked away comes back to finished work. */
async function timeToObject(signal: AbortSignal, print: (line: string) => void): Promise<void> {
  print(textOf(messages.startingSoon({ seconds: SECONDS_TO_OBJECT })));
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const timer = setTimeout(() => lines.close(), SECONDS_TO_OBJECT * 1000);
  await new Promise((resolve) => lines.once('line', resolve).once('close', resolve));
  clearTimeout(timer);
  lines.close();
  signal.throwIfAborted();
}
