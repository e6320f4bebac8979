import type { LogReport } from '@keelson/contracts/kernel';
import { defineMessages, defineOperation, EXIT, type Text, textOf } from '@keelson/plugin-kit';
import { paint, termFor } from '@keelson/plugin-kit/text';
import { type Entry, packetName } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField } from './run-input.ts';

type Verified = Omit<LogReport, 'problem'> & { problem?: string };
type Log = { run: string | null; entries: Entry[] };

/** What each line of the log begins with. */
const labels = defineMessages('report.log', {
  opened: 'opened',
  closed: 'closed',
  returned: 'back to {stage}:',
  subagent: '(subagent)',
  packet: 'packet',
  finding: 'finding',
  changed: 'changed',
  waived: 'waived',
  notice: 'to the user:',
  context: 'to the agent:',
});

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
  const said = wordsOf(entry)
    ?.flatMap((part) => (part ? textOf(part) : []))
    .join(' ');
  if (!said) return [];
  // The agent's own text must not move the cursor or colour the terminal.
  const plain = said.replace(/[\p{Cc}\s]+/gu, ' ').slice(0, 240);
  return [`${paint('dim', `${String(entry.seq).padStart(4)} ${entry.at.slice(11, 19)}`)} ${plain}`];
}

/** Undefined for book-keeping, which only `--json` shows. */
function wordsOf(entry: Entry): (Text | undefined)[] | undefined {
  switch (entry.type) {
    case 'run.opened':
      return [labels.opened(), entry.id, `(${entry.host}, ${entry.mode})`, entry.request];
    case 'run.closed':
      return [labels.closed(), termFor(entry.verdict), entry.reason];
    case 'stage.ended':
      return [entry.stage, termFor(entry.status), entry.notes.map(textOf).join('; ')];
    case 'stage.returned':
      return [labels.returned({ stage: entry.stage }), entry.reason];
    case 'action':
      return [
        entry.action,
        entry.subagent && labels.subagent(),
        entry.tool,
        entry.text ?? entry.paths?.join(' '),
        entry.outcome,
      ];
    case 'objection':
      return [entry.ruling, `${entry.block.code}:`, textOf(entry.block.message)];
    case 'packet':
      return [
        labels.packet(),
        packetName(entry.packet.type),
        entry.packet.status === 'present' ? entry.packet.origin : entry.packet.status,
      ];
    case 'finding':
      return [
        labels.finding(),
        termFor(entry.finding.severity),
        entry.finding.code,
        entry.finding.file,
        textOf(entry.finding.message),
      ];
    case 'touched':
      return entry.paths.length > 0 ? [labels.changed(), ...entry.paths] : undefined;
    case 'waiver':
      return [labels.waived(), entry.waiver.code, entry.waiver.subject, `(${entry.waiver.reason})`];
    case 'degraded':
      return [termFor('degraded'), textOf(entry.reason)];
    case 'notice':
    case 'context':
      return [labels[entry.type](), entry.text];
    default:
      return undefined;
  }
}
