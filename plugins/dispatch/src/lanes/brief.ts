// All that a worker is told, as Markdown.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { Inventory } from '@keelson/contracts/fetch-inventory';
import { Graph, type GraphHint, GraphSlicePacket } from '@keelson/contracts/graphify';
import { IntentPacket } from '@keelson/contracts/intake';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { type WorkerTask, WorkerTaskPackets } from '@keelson/contracts/route';
import { type Context, guidanceFor, type RunView, type Text, textOf } from '@keelson/plugin-kit';
import { readVersioned, sha256, writeAtomically } from '@keelson/workspace';
import { laneIn, progressIn, recordsIn } from '../records.ts';
import { words } from './brief-messages.ts';
import { laneFile } from './driver.ts';

interface Briefing {
  run: RunView;
  context: Pick<Context, 'service'>;
}

export interface Occasion {
  /** The worker answers for the whole run's criteria. */
  alone: boolean;
  /** It has the work of all lanes before it. */
  merged?: boolean;
  /** It is a host's subagent, in the project's own folder. */
  hosted?: boolean;
  feedback?: string;
}

/** What the project has to say to a task's worker. It is written once, so later attempts are told the same. */
interface Profile {
  v: 1;
  hints: GraphHint[];
  guidance: string;
  owner?: { name: string; brief: string };
}

const MAX_FILES_OF_DEPENDENCY = 10;
const MAX_OWNER_CHARS = 16_000;

export const titled = (title: Text, body: string): string[] => (body ? [`## ${textOf(title)}\n${body}`] : []);

const section = (title: Text, lines: Text[]): string[] =>
  titled(title, lines.map((line) => `- ${textOf(line)}`).join('\n'));

export const hintSection = (hints: GraphHint[]): string[] =>
  section(
    words.hints(),
    hints.map(({ file, line, symbol }) => [line ? `${file}:${line}` : file, symbol].filter(Boolean).join(' ')),
  );

const pinned = (briefing: Briefing, { id }: WorkerTask): Profile | undefined =>
  readVersioned(laneFile(briefing, id, 'profile.json'), 1);

export function profileId(briefing: Briefing, task: WorkerTask): string {
  const { owner, guidance } = pinned(briefing, task) ?? {};
  return sha256(JSON.stringify([owner, guidance, recordsIn(briefing.run).terms?.worker])).slice(0, 12);
}

/** The task's own owner, with the whole of its definition. */
async function ownerOf({ run, context }: Briefing, { id }: WorkerTask): Promise<Profile['owner']> {
  const { name, brief = '', path } = run.packet(WorkerTaskPackets)?.find((task) => task.id === id)?.owner ?? {};
  if (!name) return undefined;
  const inventory = path ? await context.service(Inventory) : undefined;
  const definition = (await inventory?.capabilities())?.find((each) => each.path === path && each.name === name);
  const [body] = (definition && (await inventory?.bodies([definition], MAX_OWNER_CHARS))) || [];
  return { name, brief: body ? `${brief}\n\n${body}` : brief };
}

export async function profileOf(briefing: Briefing, task: WorkerTask, { alone, hosted }: Occasion): Promise<Profile> {
  const known = hosted ? undefined : pinned(briefing, task);
  if (known) return known;
  const { run, context } = briefing;
  const { terms } = recordsIn(run);
  const { subject, files } = task;
  const host = hosted ? run.state.host : terms?.worker && 'host' in terms.worker ? terms.worker.host : undefined;
  const own = alone ? undefined : await (await context.service(Graph))?.slice(subject, { files });
  const profile: Profile = {
    v: 1,
    hints: own ?? (alone ? (run.packet(GraphSlicePacket)?.hints ?? []) : []),
    guidance: await guidanceFor(context, { task: subject, files, host }),
    owner: await ownerOf(briefing, task),
  };
  if (!hosted) writeAtomically(laneFile(briefing, task.id, 'profile.json'), JSON.stringify(profile));
  return profile;
}

function doneWhen(run: RunView, task: WorkerTask, alone: boolean): Text[] {
  const criteria =
    (alone && run.packet(IntentPacket)?.successCriteria.filter(({ text }) => text !== task.subject)) || [];
  const checks = [...((alone && run.packet(WorkOrderPacket)?.checks) || []), ...(task.check ? [task.check] : [])];
  return [
    ...criteria.map(({ text, check }) => (check && !text.includes(check) ? `${text} (\`${check}\`)` : text)),
    ...checks
      .filter((check) => !criteria.some((criterion) => criterion.check === check))
      .map((check) => words.passes({ check })),
  ];
}

const builtOn = (run: RunView, { dependsOn }: WorkerTask): string[] =>
  dependsOn
    .flatMap((id) => laneIn(run, id) ?? [])
    .map(({ task, subject, files, output }) => {
      const changed = files.length > 0 ? ` (${files.slice(0, MAX_FILES_OF_DEPENDENCY).join(', ')})` : '';
      return `${task}: ${subject}${changed}${output === undefined ? '' : `\n  ${JSON.stringify(output)}`}`;
    });

export async function briefFor(briefing: Briefing, task: WorkerTask, occasion: Occasion): Promise<string> {
  const { run } = briefing;
  const { alone, merged, hosted, feedback } = occasion;
  const { hints, guidance, owner } = await profileOf(briefing, task, occasion);
  const { follows } = progressIn(run, task.id);
  const isWholeRequest = run.state.request.startsWith(task.subject.replace(/…$/, ''));
  const parts: Text[] = [
    `# ${textOf(words.task())}\n${run.state.request}`,
    ...(isWholeRequest ? [] : [words.part({ subject: task.subject })]),
    hosted ? words.subagent() : words.rules(),
    ...(laneIn(run, task.id)?.worker === 'command' || hosted ? [] : [words.noFinish()]),
    ...(merged ? [words.merged()] : alone || hosted ? [] : [words.others()]),
    ...(follows && !alone ? [words.conflict({ files: follows.files.slice(0, 10).join(', ') })] : []),
    ...titled(words.refused(), feedback ? `${textOf(words.stillHere())}\n\n${feedback}` : ''),
    ...section(words.doneWhen(), doneWhen(run, task, alone)),
    ...section(words.outOfScope(), run.packet(IntentPacket)?.nonGoals ?? []),
    ...section(words.files(), task.files),
    ...section(words.builtOn(), builtOn(run, task)),
    ...hintSection(hints),
    ...section(words.notes(), run.packet(MemoryRecallPacket)?.hits.map(({ text }) => text) ?? []),
    ...titled(words.guidance(), guidance),
    ...(owner ? titled(words.owner(owner), owner.brief) : []),
    ...titled(words.answer(), task.output ? `${textOf(words.schema())}\n${JSON.stringify(task.output)}` : ''),
  ];
  return `${parts.map(textOf).join('\n\n')}\n`;
}
