import { spawn, spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { withoutRepository } from './git.ts';
import { learnAllSecrets } from './known-secrets.ts';
import { cutLifeline, usesLifelines, withLifeline } from './lifeline.ts';
import { redact } from './secrets.ts';
import type { Workspace } from './workspace.ts';

export interface Command {
  command: string;
  /** Receives standard output and error, in the order that they were written. */
  outputFile: string;
  timeoutMs: number;
  input?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface CommandResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
}

const WINDOWS = process.platform === 'win32';
const MAX_KEPT_BYTES = 32 * 1024 * 1024;

/**
 * Runs a shell command at the top of a workspace, and ends whatever it started when it exits, times out or is
 * aborted. Input and output are files: in some agent sandboxes a child's pipes arrive empty.
 */
export async function runCommand(workspace: Workspace, options: Command): Promise<CommandResult> {
  const { command, outputFile, timeoutMs, input = '', env, signal } = options;
  signal?.throwIfAborted();
  const inputFile = `${outputFile}.in`;
  mkdirSync(dirname(outputFile), { recursive: true });
  writeFileSync(inputFile, input);
  const [stdin, output] = [openSync(inputFile, 'r'), openSync(outputFile, 'w')];
  const started = performance.now();
  const tied = usesLifelines();
  const child = spawn(tied ? '/bin/sh' : command, tied ? withLifeline(command) : [], {
    shell: !tied,
    cwd: workspace.root,
    env: { ...withoutRepository(process.env), PWD: workspace.root, ...pythonPath(workspace), ...env },
    stdio: [stdin, output, output, ...(tied ? ['pipe' as const] : [])],
    detached: !WINDOWS,
    windowsHide: true,
  });
  const kill = (): void => endProcessTree(child.pid);
  let cut: Promise<void> | undefined;
  const end = (): void => {
    if (tied) cut ??= cutLifeline(child).then(kill);
    else kill();
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutMs);
  signal?.addEventListener('abort', end);
  process.once('exit', end);
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) => {
      child.once('exit', resolve).once('error', reject);
    });
    return { exitCode, timedOut, durationMs: Math.round(performance.now() - started) };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
    process.off('exit', end);
    // On Windows the id of a process that has exited may already be another's.
    if (!WINDOWS) end();
    await cut;
    closeSync(stdin);
    closeSync(output);
    rmSync(inputFile, { force: true });
    redactOutput(outputFile, command);
  }
}

/** A command writes straight to its file, so its secrets are taken out once it has ended, before anyone reads it. */
export function redactOutput(outputFile: string, command: string, maxBytes = MAX_KEPT_BYTES): void {
  const size = statSync(outputFile, { throwIfNoEntry: false })?.size;
  if (!size) return;
  learnAllSecrets();
  const output = readOutput(outputFile, maxBytes);
  const redacted = redact(output, command);
  if (redacted !== output || size > maxBytes) writeFileSync(outputFile, redacted);
}

/** A command line in which each word stays one word. */
export const shellWords = (words: string[]): string =>
  words
    .map((word) => {
      if (/^[\w./:=,@+-]+$/.test(word)) return word;
      return WINDOWS ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
    })
    .join(' ');

function endProcessTree(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has already gone.
  }
}

/** An editable Python install points at the project's own folder, so a copy has to come first on the path. */
function pythonPath({ root, project }: Workspace): NodeJS.ProcessEnv {
  const isPackage = ['pyproject.toml', 'setup.py', 'setup.cfg'].some((file) => existsSync(join(root, file)));
  if (root === project || !isPackage) return {};
  return { PYTHONPATH: [join(root, 'src'), root, process.env.PYTHONPATH].filter(Boolean).join(delimiter) };
}

/** The end of a command's output, without colours. */
export function readOutput(outputFile: string, maxBytes: number): string {
  const descriptor = openSync(outputFile, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, maxBytes));
    readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
    return stripVTControlCharacters(bytes.toString()).replaceAll('\r\n', '\n');
  } finally {
    closeSync(descriptor);
  }
}
