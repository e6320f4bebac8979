import { defineOperation, type Entry, EXIT, type LogReport, packetName, paint, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField } from './run-input.ts';

type Verified = Omit<LogReport, 'problem'> & { problem?: string };
type Log = { run: string | null; entries: Entry[] };

export const log = defineOperation({
  name: 'log',
  summary: 'Show all that Keelson observed and decided in a run',
  input: () =>
    z.object({ run: runField(), verify: z.optional(z.boolean()).check(z.describe("check the log's hash chain")) }),
  args: ['run'],
  run({ run: given, verify }, { runs }): Log | Verified {
    const id = given ?? runs.latest();
    if (!id) return { run: null, entries: [] };
    if (!verify) return { run: runs.get(id).state.id, entries: runs.get(id).entries() };
    const { problem, ...report } = runs.verify(id);
    return { ...report, problem: problem && textOf(problem) };
  },
  present(found) {
    if (found.run === null) return textOf(messages.noRuns());
    if (!('ok' in found)) return found.entries.flatMap(lineOf).join('\n');
    const { line = 0, problem = '' } = found;
    return textOf(found.ok ? messages.intact(found) : messages.damaged({ ...found, line, problem }));
  },
  exitCode: (found) => ('ok' in found && !found.ok ? EXIT.notVerified : EXIT.ok),
});

function lineOf(entry: Entry): string[] {
  const said = wordsOf(entry)?.filter(Boolean).join(' ');
  if (!said) return [];
  // The agent's own text must not move the cursor or colour the terminal.
  const plain = said.replace(/[\p{Cc}\s]+/gu, ' ').slice(0, 240);
  return [`${paint('dim', `${String(entry.seq).padStart(4)} ${entry.at.slice(11, 19)}`)} ${plain}`];
}

/** Undefined for book-keeping, which only `--json` shows. */
function wordsOf(entry: Entry): (string | undefined)[] | undefined {
  switch (entry.type) {
    case 'run.opened':
      return ['opened', entry.id, `(${entry.host}, ${entry.mode})`, entry.request];
    case 'run.closed':
      return ['closed', entry.verdict, entry.reason && textOf(entry.reason)];
    case 'stage.ended':
      return [entry.stage, entry.status, entry.notes.map(textOf).join('; ')];
    case 'stage.returned':
      return ['back to', `${entry.stage}:`, textOf(entry.reason)];
    case 'action':
      return [
        entry.action,
        entry.subagent && '(subagent)',
        entry.tool,
        entry.text ?? entry.paths?.join(' '),
        entry.outcome,
      ];
    case 'objection':
      return [entry.ruling, `${entry.block.code}:`, textOf(entry.block.message)];
    case 'packet':
      return [
        'packet',
        packetName(entry.packet.type),
        entry.packet.status === 'present' ? entry.packet.origin : entry.packet.status,
      ];
    case 'finding':
      return ['finding', entry.finding.severity, entry.finding.code, entry.finding.file, textOf(entry.finding.message)];
    case 'touched':
      return entry.paths.length > 0 ? ['changed', ...entry.paths] : undefined;
    case 'waiver':
      return ['waived', entry.waiver.code, entry.waiver.subject, `(${entry.waiver.reason})`];
    case 'degraded':
      return ['degraded', textOf(entry.reason)];
    case 'notice':
    case 'context':
      return [entry.type === 'notice' ? 'to the user:' : 'to the agent:', textOf(entry.text)];
    default:
      return undefined;
  }
}
