// One job, from its claim to its result.

import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { SpoolResult } from '@keelson/contracts/spool';
import { causeOf, EXIT, type Text, textOf } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { readOutput, readText, redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { MAX_TIMEOUT_MS } from '../options.ts';
import { takeOwner } from '../owners.ts';
import { outFile } from '../places.ts';
import { writeResult } from '../results.ts';
import { type Claim, inputOf, markBegun, release } from '../watcher/claims.ts';
import { runCode } from './code.ts';
import { type Ending, type Job, JobError, type Outcome, type Spool } from './job.ts';
import { LANGUAGES, languageOf } from './languages.ts';
import { VERBS, verbOf } from './verbs.ts';

const MAX_INPUT_MEGABYTES = 1;
const EXCERPT_CHARS = 2_000;
const SIZE_CHECK_MS = 200;
/** In a comment, on the first line or after a shebang. */
const OWN_TIMEOUT = /(?<=^(?:#!.*\n)?)[ \t]*(?:\/\/|#)[ \t]*timeoutMs[ \t]*[=:][ \t]*(\d+)[ \t]*(?=\n|$)/i;
/** As a shell has them. */
const EXIT_CODES = { refused: 126, no_toolchain: 127, bad_input: EXIT.badInput };

async function work(job: Job, spool: Spool): Promise<Outcome> {
  if (job.size > MAX_INPUT_MEGABYTES << 20)
    throw new JobError('bad_input', messages.tooLarge({ limit: MAX_INPUT_MEGABYTES }));
  const language = languageOf(job.kind);
  if (language) return runCode(language, job, spool);
  const verb = verbOf(job.kind, spool);
  if (verb) return verb({ ...job, text: job.text.replace(OWN_TIMEOUT, '').trim() }, spool);
  const known = [...Object.keys(LANGUAGES), ...Object.keys(VERBS)].join(', ');
  throw new JobError('bad_input', messages.unknownKind({ kind: job.kind, known }));
}

export async function perform(claim: Claim, spool: Spool): Promise<void> {
  const { project, options, progress } = spool.context;
  const { root } = project;
  const { id, kind, startedAt } = claim;
  const [out, err] = [outFile(root, id, 'out'), outFile(root, id, 'err')];
  markBegun(claim);
  mkdirSync(dirname(out), { recursive: true });
  for (const file of [out, err]) appendFileSync(file, '');

  const text = claim.size > MAX_INPUT_MEGABYTES << 20 ? '' : (readText(inputOf(claim)) ?? '').replaceAll('\r\n', '\n');
  const timeoutMs = Math.min(Number(OWN_TIMEOUT.exec(text.slice(0, 300))?.[1] ?? options.timeoutMs), MAX_TIMEOUT_MS);
  const ending = new AbortController();
  const end = (why: Ending): void => ending.abort(why);
  const startClock = () => setTimeout(end, timeoutMs, 'timeout');
  let clock = startClock();
  const sizeCheck = setInterval(() => {
    const bytes = [out, err].reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
    if (bytes > options.maxOutputMegabytes * 2 ** 20) end('too_much_output');
  }, SIZE_CHECK_MS);
  const job: Job = {
    ...claim,
    text,
    out,
    err,
    owner: takeOwner(root, id, claim.changedAt),
    print: (line) => appendFileSync(out, `${textOf(line)}\n`),
    signal: ending.signal,
    end,
    stopClock: () => clearTimeout(clock),
    restartClock() {
      clearTimeout(clock);
      clock = startClock();
    },
  };
  const complain = (line: Text): void => {
    appendFileSync(err, '');
    appendFileSync(err, `${/[^\n]/.test(readOutput(err, 1)) ? '\n' : ''}${textOf(line)}\n`);
  };

  spool.jobs.set(id, job);
  let result: Pick<SpoolResult, 'exitCode' | 'error' | 'witnesses'>;
  let failure: Text | undefined;
  try {
    result = { exitCode: 0, ...(await work(job, spool)) };
  } catch (error) {
    const known = error instanceof JobError ? error : undefined;
    result = {
      exitCode: known ? EXIT_CODES[known.kind] : isKeelsonError(error) ? error.exitCode : 1,
      error: known?.kind,
    };
    failure = known?.text ?? causeOf(error);
  } finally {
    clearTimeout(clock);
    clearInterval(sizeCheck);
  }

  const why = ending.signal.reason as Ending | undefined;
  if (why) {
    result = { exitCode: null, error: why === 'timeout' ? undefined : why };
    failure = {
      timeout: messages.timedOut({ timeoutMs }),
      interrupted: messages.interrupted(),
      closed: messages.closed(),
      too_much_output: messages.tooMuchOutput({ limit: options.maxOutputMegabytes }),
    }[why];
  }
  try {
    if (failure) complain(failure);
    const ended = new Date();
    const durationMs = ended.getTime() - Date.parse(startedAt);
    writeResult(
      root,
      {
        id,
        kind,
        ...result,
        excerpt: result.witnesses
          ? redact(`${text.slice(0, EXCERPT_CHARS)}\n${readOutput(out, EXCERPT_CHARS)}`)
          : undefined,
        durationMs,
        timedOut: why === 'timeout',
        startedAt,
        endedAt: ended.toISOString(),
      },
      text,
    );
    release(claim);
    progress(`${kind}/${id}  ${result.exitCode ?? why}  ${durationMs} ms`);
  } finally {
    spool.jobs.delete(id);
  }
}
