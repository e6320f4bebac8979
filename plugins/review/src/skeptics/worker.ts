// Which program plays the skeptics, and one run of it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type AdversarialVote,
  defineMessages,
  type RunContext,
  type Text,
  textOf,
  WorkerExecutionEvidence,
} from '@keelson/plugin-kit';
import { readOutput, runCommand } from '@keelson/workspace';
import type { Edit } from '../diff/diff.ts';
import type { Options } from '../options.ts';
import { isConfig } from '../stages/overrides.ts';
import { type Lens, votesIn } from './brief.ts';

const messages = defineMessages('review.skeptics', {
  notHere: 'skeptics run only from a shell',
  noWorker: 'no skeptic is set up: set skeptics.worker to "claude", or give skeptics.command',
  configChanged: "this change edits Keelson's config, so the skeptic that it names is not used",
  timedOut: 'no answer in {seconds} s',
  failed: 'exit status {status}',
  noAnswer: 'its output held no votes',
});

const MAX_OUTPUT_BYTES = 200_000;
const ATTEMPTS = 2;

/** It can only read. With hooks on, its own session would be governed, and would start skeptics in turn. */
const CLAUDE = 'claude -p --tools Read,Grep,Glob --strict-mcp-config --no-session-persistence --settings';

export function chooseWorker(
  { options, surface, run }: RunContext<Options>,
  edits: Edit[],
): { command: string } | { why: Text } {
  const { worker, command } = options.skeptics;
  if (surface !== 'cli') return { why: messages.notHere() };
  if (worker === 'none') return { why: messages.noWorker() };
  if (edits.some(isConfig)) return { why: messages.configChanged() };
  if (worker === 'auto' && command) return { command };
  const ranClaude = run.packet(WorkerExecutionEvidence)?.commands.some((ran) => /^claude\b/.test(ran.command));
  if (worker === 'auto' && run.state.host !== 'claude' && !ranClaude) return { why: messages.noWorker() };
  const settings = join(run.folder, 'skeptic-settings.json');
  writeFileSync(settings, JSON.stringify({ disableAllHooks: true }));
  return {
    command: `${CLAUDE} ${process.platform === 'win32' ? `"${settings}"` : `'${settings.replaceAll("'", "'\\''")}'`}`,
  };
}

export type Ballot = Map<number, AdversarialVote> | { failure: string };

/** An answer that cannot be read is asked for once more, within the same time limit. */
export async function askSkeptic(
  command: string,
  lens: Lens,
  brief: string,
  context: RunContext<Options>,
): Promise<Ballot> {
  const { run, workspace, env, signal, options } = context;
  const seconds = options.skeptics.timeoutSeconds;
  let timeoutMs = seconds * 1_000;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const outputFile = join(run.folder, 'skeptics', `${run.state.returns.length}-${lens}-${attempt}.log`);
    const ran = await runCommand(workspace, {
      command,
      input: brief,
      outputFile,
      timeoutMs,
      signal,
      // Claude Code refuses to start where this says that it is inside another session.
      env: { ...env, KEELSON_LENS: lens, CLAUDECODE: undefined },
    });
    if (ran.timedOut) return { failure: textOf(messages.timedOut({ seconds })) };
    if (ran.exitCode !== 0) return { failure: textOf(messages.failed({ status: ran.exitCode ?? 'none' })) };
    const votes = votesIn(readOutput(outputFile, MAX_OUTPUT_BYTES), lens);
    if (votes) return votes;
    timeoutMs -= ran.durationMs;
  }
  return { failure: textOf(messages.noAnswer()) };
}
