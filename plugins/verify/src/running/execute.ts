import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { textOf, type Workspace } from '@keelson/plugin-kit';
import { type CommandResult, readOutput, runCommand } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Flaw } from '../script/flaws.ts';
import type { Step } from '../script/steps.ts';

export interface Execution {
  command: string;
  steps: Step[];
  outputFile: string;
  timeoutSeconds: number;
  signal: AbortSignal;
}

const POLL_MS = 500;
const MAX_OUTPUT_MEGABYTES = 200;
const WAITING = /(?:waiting|watching) for (?:file )?changes[^\n]*\s*(?:press [^\n]*\s*)?$|^Watch Usage/im;
/** A watcher is silent once it waits. A test of a watcher goes on. */
const QUIET_POLLS = 6;

/** Runs a check to its end, or stops one that would have none. */
export async function execute(workspace: Workspace, execution: Execution): Promise<CommandResult & { stopped?: Flaw }> {
  const { command, outputFile, timeoutSeconds, signal } = execution;
  const env = await environmentFor(workspace, execution);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  let stopped: Flaw | undefined;
  let [lastSize, quiet] = [0, 0];
  const poll = setInterval(() => {
    const size = statSync(outputFile, { throwIfNoEntry: false })?.size ?? 0;
    quiet = size > 0 && size === lastSize ? quiet + 1 : 0;
    lastSize = size;
    if (size > MAX_OUTPUT_MEGABYTES * 1024 * 1024) {
      stopped = { outcome: 'timed_out', reason: textOf(messages.tooMuchOutput({ megabytes: MAX_OUTPUT_MEGABYTES })) };
    } else if (quiet === QUIET_POLLS && WAITING.test(readOutput(outputFile, 300))) {
      stopped = { outcome: 'watch_mode', reason: textOf(messages.watchMode()) };
    }
    if (stopped) abort();
  }, POLL_MS);
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    const timeoutMs = timeoutSeconds * 1000;
    const run = (more?: NodeJS.ProcessEnv): Promise<CommandResult> =>
      runCommand(workspace, { command, outputFile, timeoutMs, env: { ...env, ...more }, signal: stop.signal });
    const first = await run();
    const sources = first.exitCode && !stopped ? uninstalledSources(workspace, outputFile) : undefined;
    const result = sources ? await run(sources) : first;
    signal.throwIfAborted();
    if (result.timedOut)
      stopped = { outcome: 'timed_out', reason: textOf(messages.timedOut({ seconds: timeoutSeconds })) };
    return { ...result, stopped };
  } finally {
    clearInterval(poll);
    signal.removeEventListener('abort', abort);
  }
}

/** CI installs a Python package before it tests it. Where nobody has, its sources stand in, as they do in a copy. */
function uninstalledSources({ root, isCopy }: Workspace, outputFile: string): NodeJS.ProcessEnv | undefined {
  const name = /ModuleNotFoundError: No module named '(\w+)'/.exec(readOutput(outputFile, 64 * 1024))?.[1];
  if (isCopy || !name || !existsSync(join(root, 'src', name))) return undefined;
  return { PYTHONPATH: [join(root, 'src'), process.env.PYTHONPATH].filter(Boolean).join(delimiter) };
}

async function environmentFor(workspace: Workspace, execution: Execution): Promise<NodeJS.ProcessEnv> {
  const runs = (pattern: RegExp): boolean => execution.steps.some(({ words }) => pattern.test(words.join(' ')));
  const isCopy = workspace.root !== workspace.project;
  const quietGo = runs(/^go test(?!.* -(?:v|json)\b)/);
  return {
    // Runners then run once, and neither write new snapshots nor allow a focused test.
    CI: process.env.CI || 'true',
    // Python trusts its bytecode by the second, which a quick edit can fall within.
    PYTHONDONTWRITEBYTECODE: '1',
    // Inherited from a `node --test` above, it would make one below report in a binary format.
    NODE_TEST_CONTEXT: undefined,
    KEELSON_SIGNING_KEY: undefined,
    npm_config_update_notifier: 'false',
    // A replayed result is no evidence for a file that the tool did not hash.
    TURBO_FORCE: 'true',
    NX_SKIP_NX_CACHE: 'true',
    // What a copy builds must not reach the team's cache. Turbo refuses this variable beside its own flag.
    ...(isCopy && !runs(/ --cache[ =]/) && { TURBO_REMOTE_CACHE_READ_ONLY: 'true' }),
    // Otherwise turbo mixes the lines of its tasks, and nx hides those of a task that passed.
    TURBO_LOG_ORDER: 'grouped',
    NX_DEFAULT_OUTPUT_STYLE: 'static',
    // Names the tests that passed, so that a new one is known to have run.
    ...(runs(/^\S*py\.?test\b/) && { PYTEST_ADDOPTS: `${process.env.PYTEST_ADDOPTS ?? ''} -rpfE`.trim() }),
    // Cargo goes by file times, so a copy that shared a target folder would leave its old code in the user's build.
    ...(isCopy && { CARGO_TARGET_DIR: join(workspace.root, '.git', 'cargo-target') }),
    ...(quietGo && { GOFLAGS: `${await goFlags(workspace, execution)} -v`.trim() }),
  };
}

/** The variable would override what `go env -w` has stored, so Go is asked. */
async function goFlags(workspace: Workspace, { outputFile, signal }: Execution): Promise<string> {
  const { exitCode } = await runCommand(workspace, {
    command: 'go env GOFLAGS',
    outputFile,
    timeoutMs: 30_000,
    signal,
  });
  return exitCode === 0 ? (readOutput(outputFile, 4_000).trim().split('\n').at(-1) ?? '') : '';
}
