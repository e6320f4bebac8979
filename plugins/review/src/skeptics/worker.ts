// Which program plays the skeptics, and one run of it.
import { join } from 'node:path';
import { WorkerExecutionEvidence } from '@keelson/contracts/dispatch';
import type { HeadlessAgent } from '@keelson/contracts/hosts';
import type { AdversarialVote } from '@keelson/contracts/review';
import { askAgent, defineMessages, headlessAgent, type RunContext, type Text, textOf } from '@keelson/plugin-kit';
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

export interface Skeptic {
  /** A shell command, or a few words for a host that plays the part. */
  command: string;
  /** It can only read. With hooks on, its own session would be governed, and would start skeptics in turn. */
  agent?: HeadlessAgent;
}

export async function chooseWorker(
  { options, surface, run, service }: RunContext<Options>,
  edits: Edit[],
): Promise<Skeptic | { why: Text }> {
  const { worker, command } = options.skeptics;
  if (surface !== 'cli') return { why: messages.notHere() };
  if (worker === 'none') return { why: messages.noWorker() };
  if (edits.some(isConfig)) return { why: messages.configChanged() };
  if (worker === 'auto' && command) return { command };
  const ran = run.packet(WorkerExecutionEvidence)?.commands.flatMap((each) => /^\w+/.exec(each.command) ?? []) ?? [];
  for (const host of worker === 'auto' ? new Set([run.state.host, ...ran]) : [worker]) {
    const agent = await service(headlessAgent(host));
    if (agent) return { command: `${host} (read-only)`, agent };
  }
  return { why: messages.noWorker() };
}

export type Ballot = Map<number, AdversarialVote> | { failure: string };

/** An answer that cannot be read is asked for once more, within the same time limit. */
export async function askSkeptic(
  { command, agent }: Skeptic,
  lens: Lens,
  brief: string,
  context: RunContext<Options>,
): Promise<Ballot> {
  const { run, workspace, env, signal, options } = context;
  const seconds = options.skeptics.timeoutSeconds;
  let timeoutMs = seconds * 1_000;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const outputFile = join(run.folder, 'skeptics', `${run.state.returns.length}-${lens}-${attempt}.log`);
    // Claude Code, which a command may start, refuses to where this says that it is inside another session.
    const own = { KEELSON_LENS: lens, CLAUDECODE: undefined };
    const call = { input: brief, outputFile, timeoutMs, signal, env: { ...env, ...own } };
    const ran = agent
      ? await askAgent(agent, workspace, { ...call, access: 'read' })
      : { ...(await runCommand(workspace, { ...call, command })), answer: readOutput(outputFile, MAX_OUTPUT_BYTES) };
    if (ran.timedOut) return { failure: textOf(messages.timedOut({ seconds })) };
    if (ran.exitCode !== 0) return { failure: textOf(messages.failed({ status: ran.exitCode ?? 'none' })) };
    const votes = votesIn(ran.answer, lens);
    if (votes) return votes;
    timeoutMs -= ran.durationMs;
  }
  return { failure: textOf(messages.noAnswer()) };
}
