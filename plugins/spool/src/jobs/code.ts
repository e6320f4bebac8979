// Runs a job's code, with its streams going straight to their files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { WINDOWS } from '@keelson/workspace/processes';
import { findProgram } from '@keelson/workspace/programs';
import { messages } from '../messages.ts';
import { endFamily } from '../system/processes.ts';
import { searchPath } from '../system/programs.ts';
import { environmentOf, type Job, JobError, type Outcome, type Spool } from './job.ts';
import type { Language } from './languages.ts';

/** What it leaves running, such as a server, goes on until `close`, `kill-port` or the spool's end. */
async function execute(program: string, args: string[], job: Job, spool: Spool, stdin?: string): Promise<number> {
  job.signal.throwIfAborted();
  const files = [openSync(job.out, 'a'), openSync(job.err, 'a'), ...(stdin ? [openSync(stdin, 'r')] : [])];
  // Windows starts a batch file only through its shell.
  const shell = WINDOWS && program.endsWith('.cmd');
  const [command = program, ...words] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const child = spawn(command, words, {
    cwd: spool.context.project.root,
    env: environmentOf(spool),
    stdio: [files[2] ?? 'ignore', files[0], files[1]],
    detached: !WINDOWS,
    windowsHide: true,
    shell,
  });
  for (const file of files) closeSync(file);
  const leader = child.pid === undefined ? undefined : spool.families.add(job.id, child.pid);
  const end = (): void => leader && endFamily(leader);
  job.signal.addEventListener('abort', end);
  try {
    const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return status ?? 128 + constants.signals[signal];
  } finally {
    job.signal.removeEventListener('abort', end);
  }
}

export async function runCode(language: Language, job: Job, spool: Spool): Promise<Outcome> {
  const { project, env } = spool.context;
  const folders = searchPath(project.root, env);
  const [tool] = Object.entries(language.tools).flatMap(([name, argumentsFor]) => {
    const program = findProgram(name, folders);
    return program ? { program, argumentsFor } : [];
  });
  if (!tool)
    throw new JobError(
      'no_toolchain',
      messages.noToolchain({ kind: job.kind, tools: Object.keys(language.tools).join(', ') }),
    );

  const sources = {
    code: job.text,
    file: join(job.folder, language.file),
    binary: join(job.folder, WINDOWS ? 'job.exe' : 'job'),
  };
  writeFileSync(sources.file, sources.code);
  const command = language.asCommand?.(job.text) ?? `./${job.kind}-job`;
  return spool.gatekeeper.through(command, job, async () => {
    const first = await execute(
      tool.program,
      tool.argumentsFor(sources),
      job,
      spool,
      language.piped ? sources.file : undefined,
    );
    const exitCode = first === 0 && language.compiled ? await execute(sources.binary, [], job, spool) : first;
    return { exitCode, witnesses: exitCode === 0 };
  });
}
