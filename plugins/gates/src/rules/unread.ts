import type { Objection, Text } from '@keelson/plugin-kit';
import { isToolMade } from '@keelson/workspace';
import { knowledgeOf } from '../knowledge.ts';
import { messages } from '../messages.ts';
import type { Gates } from '../options.ts';
import type { Reach } from '../reach.ts';
import { seenInSearches } from './searched.ts';

const MAX_NAMED = 20;
/** Lists and logs, where adding a line needs no knowledge of the others. */
const LIST = /(^|\/)\.\w*ignore$|\.(log|jsonl)$/;

/** An existing file is changed only by an agent that has seen it as it now is. */
export async function unread({ rewrites, reads, targets, shell }: Reach, context: Gates): Promise<Objection[]> {
  const appendsOnly = targets.every(({ how }) => how === 'append');
  const unknown = [...new Set(rewrites)]
    .filter((path) => !reads.includes(path) && !isToolMade(path) && !(appendsOnly && LIST.test(path)))
    .slice(0, MAX_NAMED)
    .map((path) => ({ path, knowledge: knowledgeOf(context, path) }))
    .filter(({ knowledge }) => knowledge !== 'current');
  const ignored = unknown.length > 0 ? context.workspace.ignored(unknown.map(({ path }) => path)) : [];
  const isRename = targets.every(({ how }) => how === 'edit' || how === 'generate') && !!shell;
  const seen = isRename
    ? seenInSearches(
        unknown.map(({ path }) => path),
        shell.invocations,
        context,
      )
    : [];
  const refused: Pick<Objection, 'code' | 'subject' | 'message'>[] = [];
  for (const { path, knowledge } of unknown) {
    if (ignored.includes(path) || seen.includes(path)) continue;
    const message = knowledge === 'stale' ? await whyStale(path, context) : messages.unread({ path });
    if (message) refused.push({ code: knowledge === 'stale' ? 'stale_read' : 'unread', subject: path, message });
  }
  // The repair names them all, so that one more try is enough.
  const repairAction = messages.readIt({ path: refused.map(({ subject }) => subject).join(', ') });
  return refused.map((refusal) => ({ ...refusal, repairAction, returnToStage: 'Fetch' }));
}

/** Undefined when the agent's own command made the change. */
async function whyStale(path: string, context: Gates): Promise<Text | undefined> {
  const rewriter = await (await import('./rewriter.ts')).rewriterOf(path, context);
  if (rewriter.by === 'arrived') return messages.arrivedSinceRead({ path, command: rewriter.command.slice(0, 120) });
  return rewriter.by === 'other' ? messages.changedSinceRead({ path }) : undefined;
}
