// One job in a slot that is ready for it: the worker, and then the task's check.
import { existsSync, rmSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { LaneJob, LaneResult, LaneWatch } from '@keelson/contracts/dispatch';
import { askAgent, type Context, headlessAgent, KeelsonError, type Workspace } from '@keelson/plugin-kit';
import { pathWithin, readText, redact, runCommand, shellWords, writeAtomically } from '@keelson/workspace';
import type { Assignment } from '../hosted/assignment.ts';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { tailOf, takeHookLog } from './leftovers.ts';
import type { Slot } from './slot.ts';

const ANSWER_BYTES = 200_000;
const CHECK_TAIL_BYTES = 4_000;
/** Runners then run once, and Python does not trust bytecode from the same second. */
const CHECKING = { CI: 'true', PYTHONDONTWRITEBYTECODE: '1', NODE_TEST_CONTEXT: undefined };

export async function perform(
  job: LaneJob,
  slot: Slot,
  { outputFile, signal }: LaneWatch,
  context: Context<Options>,
): Promise<LaneResult> {
  const { workspace } = slot;
  const { run, task, timeoutMs, check: command } = job;
  const stem = outputFile.replace(/\.log$/, '');
  const env = {
    ...intoCopy(context.env, workspace),
    KEELSON_TASK: job.task.id,
    KEELSON_ATTEMPT: String(job.attempt),
  };
  const [assignmentFile, answerFile] = [`${stem}.lane.json`, join(workspace.root, '.git', 'keelson-output.json')];
  const assignment: Assignment = { v: 1, project: context.project.root, root: workspace.root, run, task };
  writeAtomically(assignmentFile, JSON.stringify(assignment));
  rmSync(answerFile, { force: true });

  const own = { KEELSON_LANE: assignmentFile, KEELSON_OUTPUT: answerFile };
  const worked = await work(job, workspace, { outputFile, signal, env: { ...env, ...own } }, context);
  rmSync(assignmentFile, { force: true });
  const seen = takeHookLog(workspace, `${stem}.hooks.jsonl`);
  const checks = command !== undefined && worked.exitCode === 0 && !signal.aborted;
  const answer = existsSync(answerFile) ? redact(readText(answerFile)?.slice(-ANSWER_BYTES) ?? '') : worked.answer;
  const result = { ...worked, ...seen, ...slot.leave(checks), answer };
  if (!checks) return result;

  const checkFile = `${stem}.check.log`;
  const checking = { command, outputFile: checkFile, timeoutMs, signal, env: { ...env, ...CHECKING } };
  return {
    ...result,
    check: { ...(await runCommand(workspace, checking)), tail: tailOf(checkFile, CHECK_TAIL_BYTES) },
  };
}

async function work(
  { worker, brief: input, timeoutMs, readOnly }: LaneJob,
  workspace: Workspace,
  given: { outputFile: string; signal: AbortSignal; env: NodeJS.ProcessEnv },
  { service, options, project }: Context<Options>,
): Promise<Omit<LaneResult, 'tree' | 'ignored' | 'installed'>> {
  const call = { ...given, input, timeoutMs };
  if ('exec' in worker) {
    const ended = await runCommand(workspace, { ...call, command: worker.exec });
    return { ...ended, tail: tailOf(call.outputFile), answer: tailOf(call.outputFile, ANSWER_BYTES) };
  }
  const agent = await service(headlessAgent(worker.host));
  if (!agent) throw new KeelsonError(messages.unknownHost({ host: worker.host }));
  const [ownFolder] = project.governing ?? [];
  const keelson = ownFolder && shellWords([process.execPath, join(ownFolder, 'keelson.cjs').replaceAll('\\', '/')]);
  const session = { keelson, model: worker.model, args: options.hosts[worker.host]?.args };
  const { failed, ...ended } = await askAgent(agent, workspace, {
    ...call,
    ...session,
    access: readOnly ? 'read' : 'write',
  });
  const answer = redact(ended.answer);
  // The host's events are for programs. What it prints beside them is for people.
  const said = tailOf(call.outputFile).replace(/^.*(\{"|"\}|":).*\n?/gm, '');
  return { ...ended, answer, tail: failed ? (answer || said).slice(-1_500).trim() : '' };
}

/** An activated virtual environment, or `npx`, puts the project's own folders in the environment. */
function intoCopy(env: NodeJS.ProcessEnv, { root, project }: Workspace): NodeJS.ProcessEnv {
  const moved = (path: string): string => {
    const inside = isAbsolute(path) ? pathWithin(project, path) : undefined;
    return inside !== undefined && existsSync(join(root, inside)) ? join(root, inside) : path;
  };
  const names = Object.keys(env).filter((name) =>
    /^(PATH|NODE_PATH|VIRTUAL_ENV|INIT_CWD|npm_config_local_prefix)$/i.test(name),
  );
  return Object.fromEntries(names.map((name) => [name, env[name]?.split(delimiter).map(moved).join(delimiter)]));
}
