// `keelson intent`: the agent states what it reads in the user's words, and Keelson checks that they are the user's.
import { ChangeHoldPacket, isQuotedFrom, plainWords } from '@keelson/contracts/intake';
import { describeBlock } from '@keelson/contracts/kernel';
import { KeelsonError, type OperationContext, packet, type RunControl, textOf } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { holding, isFromEarlier, released, standingHold } from './hold.ts';
import { holds, statements } from './messages.ts';
import { type Gap, type Records, recordsIn } from './records.ts';

export interface Stated {
  unclear?: Gap;
  hold?: string;
  go?: string;
}

/** What the user has said in this turn: the prompt, then their latest answer in a dialog. */
function latestWords(run: RunControl): string[] {
  const { turn } = run.state;
  const { answer } = recordsIn(run);
  return answer?.turn === turn.number ? [turn.prompt, answer.words] : [turn.prompt];
}

function requireAmong(said: string[], quote: string): void {
  if (!isQuotedFrom(said, quote)) throw new KeelsonError(statements.notTheUsers({ quote }));
}

async function release(quote: string, run: RunControl): Promise<void> {
  const hold = standingHold(run);
  if (!hold) return;
  const isLater = isFromEarlier(hold, run);
  if (!isLater && !hold.isMixed) throw new KeelsonError(statements.nothingSince({ words: hold.words }));
  const said = latestWords(run);
  // Words from before the hold, and those of the hold itself, cannot end it.
  const usable = hold.since > 0 && isLater && hold.since >= run.state.turn.number ? said.slice(-1) : said;
  requireAmong(
    usable.flatMap((words) => plainWords(words).split(plainWords(hold.words))),
    quote,
  );
  await run.contribute({
    packets: [packet(ChangeHoldPacket, released(quote, run), 'asserted')],
    notices: [holds.released({ quote })],
  });
}

async function ask(gap: Gap, run: RunControl): Promise<void> {
  const { unclear = [] } = recordsIn(run);
  await run.contribute({ records: { unclear: [...new Set([...unclear, gap])] } satisfies Partial<Records> });
  await run.returnTo('Critical', statements.unclear());
  await run.advance('Thinking');
}

export async function state({ unclear, hold, go }: Stated, { runs }: OperationContext) {
  if ([unclear, hold, go].filter((given) => given !== undefined).length !== 1)
    throw new KeelsonError(statements.giveOne());
  const run = runs.current();
  if (!run || run.state.host === TERMINAL) throw new KeelsonError(statements.noSession());
  if (unclear) await ask(unclear, run);
  if (go !== undefined) await release(go, run);
  if (hold !== undefined) {
    requireAmong(latestWords(run), hold);
    await run.contribute({ packets: [packet(ChangeHoldPacket, holding(hold, run), 'asserted')] });
  }
  const held = standingHold(run) !== undefined;
  const blocks = unclear ? run.state.blocks : [];
  const said = unclear ? statements.notAsked() : held ? statements.held() : statements.free();
  return {
    run: run.state.id,
    held,
    waiting: blocks.length > 0,
    summary: blocks.map(describeBlock).join('\n') || textOf(said),
  };
}
