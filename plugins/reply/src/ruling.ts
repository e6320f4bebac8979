import { ReplyPacket } from '@keelson/contracts/reply';
import { type ActionOf, type Contribution, packet, type RunContext, textOf } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { isDone, waiverFor } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { looseEndsOf } from './asked/untied.ts';
import { messages } from './messages.ts';
import { type Claim, claimsIn } from './said/claims.ts';
import { leftoversIn } from './said/leftovers.ts';
import { sentencesOf } from './said/sentences.ts';
import { CODE } from './stop.ts';

const MAX_NAMED = 3;

const quoted = (words: string): string => oneLine(redact(words), 160);

export async function ruleOn(stop: ActionOf<'stop'>, context: RunContext): Promise<Contribution | undefined> {
  const { run } = context;
  const { closed, turn, mode, waivers } = run.state;
  const sentences = sentencesOf(stop.reply);
  const contradictions = (await contradicted(claimsIn(sentences), context)).slice(0, MAX_NAMED);
  // Work that still runs, waits for an answer or is known to be unfinished has no need to account for each item.
  const isPause = stop.backgroundWork || (!closed && /[?？]\W*$/.test(stop.reply));
  const isHandedIn = !isPause && (!closed || isDone(closed.verdict));
  const admitted = isHandedIn ? leftoversIn(sentences, turn.prompt) : [];
  const wasRefused = Object.keys(turn.strikes).some((reason) => reason.includes(CODE));
  const account = { sentences, left: admitted, isAnswer: wasRefused };
  const loose = isHandedIn ? await looseEndsOf(context, account) : { untied: [], disowned: [] };
  const untied = loose.untied.slice(0, MAX_NAMED).map(textOf);
  const left = [...new Set([...admitted, ...loose.disowned])].slice(0, MAX_NAMED).map(quoted);
  if (contradictions.length + left.length + untied.length === 0 && !run.packet(ReplyPacket)) return undefined;

  const isWaived = waiverFor(waivers, CODE) !== undefined;
  const canRefuse = !wasRefused && !isWaived && mode !== 'observe';
  const reason =
    left.length > 0
      ? messages.saysLeft({ words: left.join(' ').replace(/[.。]$/, '') })
      : isWaived
        ? undefined
        : untied[0];
  const ruling = canRefuse && contradictions.length + untied.length > 0 ? 'refused' : reason ? 'partial' : 'stands';
  return {
    packets: [packet(ReplyPacket, { contradictions, untied, left, ruling })],
    partial: ruling === 'partial' ? reason : undefined,
    notices: ruling === 'refused' || isWaived ? [] : contradictions.map(messages.contradicted),
  };
}

async function contradicted(claims: Claim[], context: RunContext): Promise<{ said: string; record: string }[]> {
  if (claims.length === 0) return [];
  // They load the shell parser.
  const [{ gatherFacts }, { contradictionsOf }] = await Promise.all([
    import('./record/gather.ts'),
    import('./record/contradictions.ts'),
  ]);
  return contradictionsOf(claims, await gatherFacts(context)).map(({ said, record }) => ({
    said: quoted(said),
    record: textOf(record),
  }));
}
