// Each verb of the spool. Any other operation that an agent may call is a verb too: `prd-list` is `keelson prd list`.

import { setTimeout } from 'node:timers/promises';
import { GRAPH_COMMANDS } from '@keelson/contracts/graphify';
import { MEMORY_COMMANDS } from '@keelson/contracts/memory';
import { PLAN_COMMANDS } from '@keelson/contracts/plan';
import { type Text, textOf } from '@keelson/plugin-kit';
import { findProgram } from '@keelson/workspace/programs';
import { status, waitFor } from '../control.ts';
import { messages } from '../messages.ts';
import { describeResult } from '../results.ts';
import { searchPath } from '../system/programs.ts';
import { type Job, JobError, type Outcome, type Spool } from './job.ts';
import { killPort } from './kill-port.ts';
import { asNodeCommand, LANGUAGES } from './languages.ts';
import { discipline, learnStatus } from './learning.ts';
import { callOperation, operationNamed, relayed } from './operations.ts';

export type Verb = (job: Job, spool: Spool) => Promise<Outcome>;

export const BROWSER_VERBS = ['browser', 'type'];

const DURATION = /^(\d+(?:\.\d+)?) *(ms|s)?$/;

const say = (job: Job, text: Text): undefined => void job.print(text);
const show = (job: Job, value: unknown): undefined => say(job, JSON.stringify(value, null, 2));

/** A number is a time in seconds, and `job N` is that job's end. */
const wait: Verb = async (job, { context }) => {
  const [, amount, unit] = DURATION.exec(job.text) ?? [];
  if (amount) {
    await setTimeout(Math.min(Number(amount) * (unit === 'ms' ? 1 : 1000), 2 ** 31 - 1), undefined, {
      signal: job.signal,
    });
    return undefined;
  }
  const id = /^(?:job )?([\p{L}\p{N}_][\p{L}\p{N}_.-]*)$/u.exec(job.text)?.[1];
  if (!id || id === job.id) throw new JobError('bad_input', messages.waitForWhat());
  const result = await waitFor(context.project.root, id, Number.POSITIVE_INFINITY, job.signal);
  job.print(describeResult(result));
  return { exitCode: result.exitCode ?? 1 };
};

const jobStatus: Verb = async (job, { context: { project }, families }) => {
  const { running, queued } = status(project.root);
  const background = families.living().filter((each) => !running.includes(each.job));
  if (job.text === '') return show(job, { running: running.filter((id) => id !== job.id), queued, background });
  const id = job.text;
  if (running.includes(id) || queued.includes(id))
    return show(job, { id, state: running.includes(id) ? 'running' : 'queued' });
  const { stdout: _, stderr: __, ...result } = await waitFor(project.root, id, 0, job.signal);
  return show(job, {
    state: 'ended',
    ...result,
    background: background.flatMap((each) => (each.job === id ? each.pid : [])),
  });
};

const close: Verb = async (job, { jobs, families, browser, context }) => {
  const id = job.text || 'browser';
  const isLiving = jobs.has(id) || families.living().some((each) => each.job === id);
  if (id === 'browser') await browser.close();
  else if (!isLiving || id === job.id) throw new JobError('bad_input', messages.nothingToClose({ id }));
  jobs.get(id)?.end('closed');
  families.end(id);
  if (jobs.has(id)) await waitFor(context.project.root, id, Number.POSITIVE_INFINITY, job.signal);
  return say(job, messages.hasClosed({ id }));
};

/** `restart` starts the jobs' side afresh. The watcher itself is the user's to start and stop. */
const runner: Verb = async (job, { jobs, families, browser, context }) => {
  if (!/^(status|start|restart|)$/.test(job.text)) throw new JobError('bad_input', messages.runnerWords());
  if (job.text === 'restart') {
    for (const other of jobs.values()) if (other.id !== job.id) other.end('closed');
    await browser.close();
    families.endAll();
  }
  return say(job, status(context.project.root).summary);
};

const health: Verb = async (job, { context: { project, env }, browser }) => {
  const { summary: _, ...standing } = status(project.root);
  const folders = searchPath(project.root, env);
  const toolOf = (tools: object): string | null =>
    Object.keys(tools).flatMap((name) => findProgram(name, folders) ?? [])[0] ?? null;
  const languages = Object.fromEntries(Object.entries(LANGUAGES).map(([name, { tools }]) => [name, toolOf(tools)]));
  return show(job, {
    ...standing,
    uptimeMs: Math.round(process.uptime() * 1000),
    browserOpen: browser.isOpen,
    languages,
  });
};

const type: Verb = async (job, spool) => {
  const [, selector, text] = /^(.+)\n([\s\S]+)$/.exec(job.text) ?? [];
  if (!selector || !text) throw new JobError('bad_input', messages.typeWhat());
  if (!spool.browser.isOpen) throw new JobError('bad_input', messages.noPage());
  return { ...(await spool.browser.drive({ selector, text }, job, spool)), witnesses: false };
};

const codesearch: Verb = async (job, spool) => {
  const { output, exitCode } = await callOperation([GRAPH_COMMANDS.search, GRAPH_COMMANDS.query], job, spool);
  const { hits, files } = output as { hits?: unknown[]; files?: unknown[] };
  return { exitCode, witnesses: !!(hits ?? files)?.length };
};

export const VERBS: Record<string, Verb> = {
  codesearch,
  recall: relayed([MEMORY_COMMANDS.recall]),
  memorize: relayed([MEMORY_COMMANDS.memorize]),
  forget: relayed(['forget']),
  feedback: (job, spool) =>
    relayed([MEMORY_COMMANDS.memorize])(
      { ...job, text: job.text && textOf(messages.feedback({ text: job.text })) },
      spool,
    ),
  'learn-status': learnStatus,
  'learn-debug': relayed([MEMORY_COMMANDS.recall], 'json'),
  'learn-build': relayed([GRAPH_COMMANDS.build]),
  discipline,
  pause: relayed([PLAN_COMMANDS.pause]),
  wait,
  sleep: wait,
  status: jobStatus,
  close,
  runner,
  health,
  'kill-port': killPort,
  browser: (job, spool) =>
    spool.gatekeeper.through(asNodeCommand(job.text), job, () => spool.browser.drive({ script: job.text }, job, spool)),
  type,
};

export function verbOf(kind: string, spool: Spool): Verb | undefined {
  if (Object.hasOwn(VERBS, kind)) return VERBS[kind];
  const operation = operationNamed(kind, spool);
  return operation && relayed([operation.name]);
}
