// Each decides cheaply whether there is anything to keep, and only then loads the part that does it.
import { isLane } from '@keelson/contracts/dispatch';
import { MemoryKeptPacket } from '@keelson/contracts/memory';
import { StatementsPacket } from '@keelson/contracts/spine';
import type { ActionOf, Contribution, RunContext } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { messages } from './messages.ts';
import { recordsIn } from './records.ts';
import { factsIn } from './remember.ts';

type Heard = Promise<Contribution | undefined>;

/** A worker's prompt is Keelson's own brief, and not the user's words. */
export async function onPrompt({ text }: ActionOf<'prompt'>, context: RunContext): Heard {
  const facts = isLane(context.run) ? [] : factsIn(text);
  return facts.length > 0 ? (await import('./keep.ts')).keepFromPrompt(facts, context) : undefined;
}

export async function onEvolution(context: RunContext): Heard {
  const { run, surface } = context;
  const { lesson, remember } = run.packet(StatementsPacket) ?? {};
  const { host, previous, turn } = run.state;
  // Only a prompt that follows the agent's own work can correct it.
  const mayCorrect = surface === 'cli' && host !== TERMINAL && !isLane(run) && (!!previous || turn.number > 1);
  const asks = mayCorrect && !remember && !run.packet(MemoryKeptPacket);
  const kept = lesson || remember ? await (await import('./keep.ts')).keepStated(context) : undefined;
  return { ...kept, context: asks ? [messages.askForFact()] : [] };
}

export const announce = ({ subagent }: ActionOf<'stop'>, { run }: RunContext): Contribution | undefined =>
  subagent ? undefined : { notices: recordsIn(run).unannounced ?? [], records: { unannounced: null } };
