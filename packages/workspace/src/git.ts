import { spawn, spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errnoOf, KeelsonError } from '@keelson/protocol';
import { uniqueSuffix } from './files.ts';
import { programsNamedIn, restraints } from './git-programs.ts';
import { messages } from './messages.ts';
import { repositoryAt } from './repository.ts';

export interface GitCall {
  cwd: string;
  /** The work tree whose repository git is to use, if that is not `cwd`. */
  project?: string;
  /** A writable folder for the call's input and output. */
  scratch: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** Exit statuses that are answers rather than failures. */
  accept?: number[];
  /** The default is a minute. */
  timeoutMs?: number;
}

const TIME_LIMIT_MS = 60_000;

/** Set when Keelson itself runs in a git hook, where they would point every call at the wrong index or tree. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES))$/;

export const withoutRepository = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));

/** Talks to git through files: in some agent sandboxes a child's pipes arrive empty. */
function prepare(args: string[], { cwd, scratch, env, input, accept = [0], timeoutMs = TIME_LIMIT_MS }: GitCall) {
  const stem = join(scratch, `git-${uniqueSuffix()}`);
  const [inFile, outFile, errorFile] = [`${stem}.in`, `${stem}.out`, `${stem}.err`];
  writeFileSync(inFile, input ?? '');
  const stdio = [openSync(inFile, 'r'), openSync(outFile, 'w'), openSync(errorFile, 'w')];
  const whole = { ...withoutRepository(process.env), GIT_OPTIONAL_LOCKS: '0', ...env };
  return {
    options: { cwd, stdio, timeout: timeoutMs, windowsHide: true, env: whole },
    outputOf({ status, error }: { status: number | null; error?: Error }): Buffer {
      if (errnoOf(error) === 'ENOENT') throw new KeelsonError(messages.gitMissing({ folder: cwd }));
      if (status !== null && accept.includes(status)) return readFileSync(outFile);
      const cause = readFileSync(errorFile, 'utf8').trim() || error?.message || `exit status ${status}`;
      throw new KeelsonError(
        messages.gitFailed({
          command: args
            .join(' ')
            .replace(/-c \S+ /g, '')
            .slice(0, 120),
          folder: cwd,
          cause,
        }),
      );
    },
    cleanUp(): void {
      for (const descriptor of stdio) closeSync(descriptor);
      for (const file of [inFile, outFile, errorFile]) unlinkSync(file);
    },
  };
}

const askFreely = (args: string[], cwd: string): string =>
  runAsGiven(args, { cwd, scratch: tmpdir(), env: { GIT_DIR: repositoryAt(cwd)?.gitDir } }).toString();

const restrained = (args: string[], call: GitCall): GitCall => ({
  ...call,
  env: { ...call.env, ...restraints(args, call.project ?? call.cwd, askFreely) },
});

export const gitProgramsIn = (root: string): string[] => programsNamedIn(root, askFreely);

export const runGit = (args: string[], call: GitCall): Buffer => runAsGiven(args, restrained(args, call));

function runAsGiven(args: string[], call: GitCall): Buffer {
  const { options, outputOf, cleanUp } = prepare(args, call);
  try {
    return outputOf(spawnSync('git', args, options));
  } finally {
    cleanUp();
  }
}

export async function runGitAsync(args: string[], call: GitCall): Promise<Buffer> {
  const { options, outputOf, cleanUp } = prepare(args, restrained(args, call));
  // Node's own time limit would keep the process waiting for a git that never started.
  const { timeout, ...rest } = options;
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = spawn('git', args, rest);
    timer = setTimeout(() => child.kill(), timeout);
    return outputOf(
      await new Promise((resolve) => {
        child.on('error', (error) => resolve({ status: null, error })).on('exit', (status) => resolve({ status }));
      }),
    );
  } finally {
    clearTimeout(timer);
    cleanUp();
  }
}

export const splitAtNul = (output: Buffer): string[] => output.toString().split('\0').filter(Boolean);

/** Git's output read as Latin-1 keeps every byte of a name. These turn such a name into bytes, and into text. */
export const asBytes = (name: string): Buffer => Buffer.from(name, 'latin1');
export const asText = (name: string): string => asBytes(name).toString();
