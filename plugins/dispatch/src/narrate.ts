import { indent, paint, type RunControl, reportOf, stageLine, textOf } from '@keelson/plugin-kit';
import { messages } from './messages.ts';

const MAX_BLOCKS = 5;
const MAX_LINES = 12;

/** Prints each stage as it ends. Returns the last notice of the closed run, which is its closure. */
export function narrate(run: RunControl, print: (line: string) => void): () => string | undefined {
  let closure: string | undefined;
  let started = false;
  run.watch((entry) => {
    if (entry.type === 'stage.ended') {
      if (!started) print(`${paint('bold', run.state.request.split('\n')[0]?.slice(0, 100) ?? '')}\n`);
      started = true;
      const notes = entry.notes.map(textOf);
      print(stageLine({ name: entry.stage, status: entry.status, notes }));
      const blocks = entry.status === 'blocked' ? reportOf(run.state).blocks.slice(0, MAX_BLOCKS) : [];
      for (const { message, repairOwner, repairAction } of blocks) {
        // The stage's own line may already have said the first.
        const lines = message.split('\n').filter((line) => line.trim() && !notes.includes(line.replace(/\.$/, '')));
        print(indent([...lines.slice(0, MAX_LINES), ...(repairOwner === 'user' ? [repairAction] : [])].join('\n'), 4));
      }
    }
    if (entry.type === 'stage.returned') print(paint('yellow', `↩ ${textOf(messages.sentBack())}`));
    if (entry.type === 'notice' && run.state.closed) closure = textOf(entry.text);
  });
  return () => closure;
}
