// "Change nothing": who may say it, and how it ends. It lasts across the runs of a session, and the gates enforce it.
import { isLane, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { ChangeHoldPacket } from '@keelson/contracts/intake';
import type { Events } from '@keelson/contracts/kernel';
import {
  type ActionOf,
  type Contribution,
  type DataOf,
  packet,
  type RunContext,
  type RunView,
  textOf,
} from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { fileKind, pathsOf, redact } from '@keelson/workspace';
import { HOLDING_ANSWERS } from './clarity.ts';
import { asWritten, clausesIn, type Prompt, parse } from './clauses.ts';
import { holds } from './messages.ts';
import { readingOf } from './orders/wording.ts';
import { shorten } from './prose.ts';

export type Hold = DataOf<typeof ChangeHoldPacket>;

const LONGEST_QUOTE = 200;

/** How often the user has spoken in this run, in prompts and in dialogs. */
const timesHeard = ({ state }: RunView): number => state.turn.number + (state.toolCalls.question ?? 0);

export const isFromEarlier = (hold: Hold, run: RunView): boolean => hold.since < timesHeard(run);

export function holding(words: string, run: RunView, isMixed?: boolean): Hold {
  const changedBefore = run.state.touched?.map(({ path }) => path) ?? [];
  return {
    held: true,
    words: shorten(words.replace(/[.。]$/, ''), LONGEST_QUOTE),
    since: timesHeard(run),
    isMixed,
    changedBefore,
  };
}

export const released = (words: string, run: RunView): Hold => ({ ...holding(words, run), held: false });

/** "Fix the tests without changing the code" says how to work, and so rules out only a part. */
function orderToLookIn(prompt: Prompt): string | undefined {
  if (!prompt.sentences.some(({ clauses }) => clauses.some(({ act }) => act === 'read-only'))) return undefined;
  // So does "write the failing test, and do not fix it yet".
  const isTestFirst = prompt.sentences.some(({ text }) => readingOf(text).writesTest);
  for (const sentence of prompt.sentences) {
    if (isTestFirst && readingOf(sentence.text).defersRepair) continue;
    const order = sentence.clauses.find(({ act }) => act === 'read-only');
    const isManner = order?.text.startsWith('without') && sentence.clauses.some(({ act }) => act === 'change');
    if (order && !isManner) return asWritten(order.text, sentence);
  }
  return undefined;
}

/** The hold as it stands after the user has said `text`. */
async function afterWords(text: string, standing: Hold | undefined, run: RunView): Promise<Hold | undefined> {
  // These very words were the answer that placed it.
  if (standing && !isFromEarlier(standing, run)) return standing;
  const said = await parse(text);
  const acts = clausesIn(said).map(({ act }) => act);
  const order = orderToLookIn(said);
  if (order) return holding(order, run, acts.includes('change') || undefined);
  return standing && (acts.includes('change') || acts.at(-1) === 'assent') ? released(text, run) : standing;
}

export function standingHold(run: RunView): Hold | undefined {
  const hold = run.packet(ChangeHoldPacket);
  return hold?.held ? hold : undefined;
}

function inherited(run: RunView): Hold | undefined {
  if (run.state.turn.number > 1) return undefined;
  const [before] = run.earlier();
  const hold = before?.packets[ChangeHoldPacket.id]?.data as Hold | undefined;
  return hold?.held ? { ...hold, since: 0, changedBefore: [] } : undefined;
}

const recorded = (hold: Hold | undefined, run: RunView): Contribution['packets'] =>
  hold && hold !== run.packet(ChangeHoldPacket) ? [packet(ChangeHoldPacket, hold, 'human')] : [];

export async function hearPrompt({ run }: RunContext): Promise<Contribution | undefined> {
  // A worker's prompt is a brief that Keelson wrote.
  if (isLane(run)) return undefined;
  const hold = await afterWords(run.state.turn.prompt, standingHold(run) ?? inherited(run), run);
  // Where the words may mean more than the lists saw, the agent hears how to say so before it meets a refusal.
  const isInDoubt = hold?.held && (hold.isMixed || isFromEarlier(hold, run));
  return { packets: recorded(hold, run), directions: isInDoubt ? [holds.stillHeld({ words: hold.words })] : [] };
}

/** The user's answers to the agent's own questions bind as their prompts do. */
export async function hearDialog({ call }: ActionOf<'tool.after'>, { run }: RunContext): Promise<Contribution> {
  const answer = redact(
    (call.answers ?? []).map(({ answer }) => answer.replace(/\s*\(recommended\)$/i, '')).join('\n'),
  );
  const hold = await afterWords(answer, standingHold(run), run);
  return {
    packets: recorded(hold, run),
    records: answer ? { answer: { turn: run.state.turn.number, words: shorten(answer, 2_000) } } : {},
  };
}

export function hearChoice(
  { choice, answer }: Events['choice.answered'],
  { run }: RunContext,
): Contribution | undefined {
  const option = choice.options.find(({ id }) => id === answer.option);
  if (choice.plugin !== 'intake' || !option || answer.via === 'default' || !HOLDING_ANSWERS.includes(option.id))
    return undefined;
  return { packets: recorded(holding(textOf(option.description ?? option.label), run), run) };
}

/** A script can write what no gate saw coming, and a worker meets no gate at all. */
export function changedAllTheSame({ run }: RunContext): Contribution | undefined {
  const hold = standingHold(run);
  if (!hold) return undefined;
  const severity = run.packet(WorkOrderPacket) || run.state.host === TERMINAL ? 'high' : 'medium';
  const files = pathsOf(run.changes()).filter(
    (path) => !hold.changedBefore.includes(path) && fileKind(path) !== 'generated',
  );
  return {
    findings: files
      .slice(0, 10)
      .map((file) => ({ code: 'changed_on_hold', severity, file, message: holds.changed({ words: hold.words }) })),
  };
}
