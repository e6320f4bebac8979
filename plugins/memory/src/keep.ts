// What a run adds to the memory. The agent words it, and the user is told of each.
import { MemoryKeptPacket } from '@keelson/contracts/memory';
import { Rules } from '@keelson/contracts/rules';
import { StatementsPacket } from '@keelson/contracts/spine';
import {
  type Context,
  type Contribution,
  type DataOf,
  packet,
  type RunContext,
  type RunView,
  textOf,
} from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { likeness, topicsOf } from '@keelson/search';
import { fileKind } from '@keelson/workspace';
import type { Access } from './connection.ts';
import { STANDING, withoutSigils } from './disciplines.ts';
import { memorize, type Stored } from './memory.ts';
import { messages } from './messages.ts';
import { noteOf } from './note.ts';
import { hookAccess } from './prompt.ts';
import { recordsIn, toldSoFar } from './records.ts';
import { standing } from './unasked.ts';

type Kept = DataOf<typeof MemoryKeptPacket>[number];

/** The likeness at which two corrections are about one thing. */
const SAME_CORRECTION = 0.7;
const NAME_WORDS = 6;
const MAX_LESSON_FILES = 5;
const MAX_SHOWN_CHARS = 200;

const bare = (text: string): string => withoutSigils(text, [STANDING]).trim();
const asStanding = (text: string): string => `@${STANDING} ${bare(text)}`;

/** A correction that had to be given again belongs in the team's rules. */
async function draftIfRepeated({ id, merged }: Stored, text: string, access: Access, { service }: Context) {
  const topics = topicsOf(text);
  const alike = (await standing(access)).filter(
    (other) => other.id !== id && likeness(topics, topicsOf(other.text)).cosine >= SAME_CORRECTION,
  );
  if (!merged && alike.length === 0) return undefined;
  const name = text.replace(/['’]/g, '').split(' ').slice(0, NAME_WORDS).join(' ');
  return (await (await service(Rules))?.propose({ name, text, reason: textOf(messages.draftReason()) }))?.id;
}

/** Notes in the run that `given` was stored. */
export async function keptIn(
  run: RunView,
  given: string,
  stored: Stored,
  access: Access,
  context: Context,
): Promise<Kept[]> {
  const earlier = run.packet(MemoryKeptPacket) ?? [];
  if (earlier.some(({ id }) => id === stored.id)) return [];
  const text = bare(noteOf(given).text);
  // Two wordings in one run are one telling.
  const mayRepeat = stored.discipline === STANDING && earlier.length === 0;
  return [{ id: stored.id, text, draft: mayRepeat ? await draftIfRepeated(stored, text, access, context) : undefined }];
}

function noticeOf({ id, text, draft }: Kept): Message {
  const shown = text.length > MAX_SHOWN_CHARS ? `${text.slice(0, MAX_SHOWN_CHARS)}…` : text;
  return draft ? messages.saidTwice({ text: shown, id: draft }) : messages.kept({ id, text: shown });
}

export function noting(run: RunView, news: Kept[]): Contribution {
  if (news.length === 0) return {};
  return {
    packets: [packet(MemoryKeptPacket, [...(run.packet(MemoryKeptPacket) ?? []), ...news], 'asserted')],
    records: {
      unannounced: [...(recordsIn(run).unannounced ?? []), ...news.map((kept) => textOf(noticeOf(kept)))],
      told: [...toldSoFar(run), ...news.map(({ id }) => id)],
    },
  };
}

export async function keepFromPrompt(facts: string[], context: RunContext): Promise<Contribution> {
  const { run, project, now } = context;
  const warnings: Message[] = [];
  const access = hookAccess(project.root, warnings);
  const news: Kept[] = [];
  for (const fact of facts)
    news.push(...(await keptIn(run, fact, await memorize(access, asStanding(fact), now()), access, context)));
  const { packets, records } = noting(run, news);
  return {
    packets,
    records: records && { ...records, unannounced: recordsIn(run).unannounced ?? null },
    notices: [...warnings, ...news.map(noticeOf)],
    context: news.map(({ text }) => messages.keptFromPrompt({ text })),
  };
}

/** A lesson is about the source that the run changed, or else about whatever else it did. */
function filesOfLesson(run: RunView): string[] {
  const changed = run.state.base ? run.changes().filter(({ status }) => status !== 'deleted') : [];
  const paths = changed.flatMap(({ path }) => (fileKind(path) === 'generated' ? [] : path));
  const code = paths.filter((path) => fileKind(path) === 'code');
  return (code.length > 0 ? code : paths).slice(0, MAX_LESSON_FILES);
}

export async function keepStated(context: RunContext): Promise<Contribution> {
  const { run, project, now } = context;
  const { lesson, remember = [] } = run.packet(StatementsPacket) ?? {};
  const notices: Message[] = [];
  const access: Access = { root: project.root, warn: (warning) => notices.push(warning) };
  const stated = [
    ...remember.map((text) => ({ text: asStanding(text), about: [] })),
    ...(lesson ? [{ text: lesson, about: filesOfLesson(run) }] : []),
  ];
  const news: Kept[] = [];
  for (const { text, about } of stated) {
    // A later `finish` of the run must not bring back what the user has since erased.
    if (run.packet(MemoryKeptPacket)?.some(({ id }) => id === noteOf(text).id)) continue;
    const stored = await memorize(access, text, now(), { about, request: run.state.request });
    news.push(...(await keptIn(run, text, stored, access, context)));
  }
  return { ...noting(run, news), notices };
}
