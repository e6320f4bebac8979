// A rule's command is project code, so it runs only from a shell.
import { join } from 'node:path';
import { isBareDiff, WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { Workspace } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { copyOf, readOutput, redact, runCommand, uniqueSuffix } from '@keelson/workspace';
import type { Resource } from '../library/resource.ts';
import { messages } from '../messages.ts';
import type { InRun } from '../options.ts';
import { trustedCommands } from '../team/trust.ts';

export type Ending = { kind: 'passed' } | { kind: 'failed' | 'skipped'; what: Message };

const TIME_LIMIT_SECONDS = 300;
const MAX_READ_BYTES = 1024 * 1024;
const MAX_SHOWN_CHARS = 600;
/** Systems limit the size of a variable. */
const MAX_LIST_CHARS = 30_000;
/** What a shell exits with when it cannot find or start the program. */
const NOT_RUN = [126, 127, 9009];

async function attempt(command: string, files: string[], workspace: Workspace, { run, signal }: InRun) {
  const outputFile = join(run.folder, `rule-${uniqueSuffix()}.log`);
  const list = files.join('\n');
  const env = list.length <= MAX_LIST_CHARS ? { KEELSON_FILES: list } : {};
  const result = await runCommand(workspace, {
    command,
    outputFile,
    timeoutMs: TIME_LIMIT_SECONDS * 1_000,
    env,
    signal,
  });
  signal.throwIfAborted();
  return { ...result, output: readOutput(outputFile, MAX_READ_BYTES).replaceAll(workspace.root, '.').trim() };
}

/** Without numbers, since times and line numbers move while the complaint stays. */
const complaintsIn = (output: string): string[] => output.replace(/\d+/g, '#').split('\n');

/** An agent is not held to a failure that it found there. */
async function failedBefore(command: string, files: string[], output: string, context: InRun): Promise<boolean> {
  const { base } = context.run.state;
  if (!base || isBareDiff(context.run)) return false;
  const copy = copyOf(context.workspace, base);
  try {
    const before = await attempt(command, files, copy.workspace, context);
    const [earlier, now] = [complaintsIn(before.output), complaintsIn(output)];
    const known = new Set(earlier);
    return before.exitCode !== 0 && now.length <= earlier.length && now.every((line) => known.has(line));
  } finally {
    copy.remove();
  }
}

export async function runRuleCommand(
  rule: Resource,
  command: string,
  files: string[],
  context: InRun,
): Promise<Ending> {
  const skipped = (what: Message): Ending => ({ kind: 'skipped', what });
  const { id } = rule;
  if (context.surface !== 'cli' || context.run.packet(WorkOrderPacket)?.reviewOnly) {
    return skipped(messages.notRunHere({ id, command }));
  }
  if (rule.source === 'team' && !trustedCommands(context).includes(command)) {
    return skipped(messages.untrusted({ id, command }));
  }
  const { exitCode, timedOut, output } = await attempt(command, files, context.workspace, context);
  if (exitCode === 0) return { kind: 'passed' };
  if (timedOut) return { kind: 'failed', what: messages.commandTimedOut({ command, seconds: TIME_LIMIT_SECONDS }) };
  if (NOT_RUN.includes(exitCode ?? 0)) return skipped(messages.noProgram({ id, command }));
  if (await failedBefore(command, files, output, context)) return skipped(messages.failedBefore({ id, command }));
  return { kind: 'failed', what: messages.commandFailed({ command, output: redact(output).slice(-MAX_SHOWN_CHARS) }) };
}
