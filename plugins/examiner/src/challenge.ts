import { join, resolve } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { isQuotedFrom } from '@keelson/contracts/intake';
import { type OutsideRun, OutsideTests } from '@keelson/contracts/verify';
import { KeelsonError, type RunContext, type RunView } from '@keelson/plugin-kit';
import {
  entryAt,
  isTestProgram,
  pathWithin,
  readText,
  realPath,
  redact,
  sha256,
  withoutKnownSecrets,
  writeAtomically,
} from '@keelson/workspace';
import type { Test } from './input.ts';
import { messages } from './messages.ts';
import type { Challenge } from './records.ts';
import type { Subject } from './subject.ts';

export type Setting = Pick<RunContext, 'run' | 'workspace' | 'service' | 'signal'>;

export interface Tried {
  ending: OutsideRun['ending'] | 'flaky';
  path: string;
  output: string;
  challenge?: Challenge;
}

const fileOf = (run: RunView, id: string): string => join(run.folder, 'examiner', `${id}.txt`);

export const codeOf = (run: RunView, { id }: Challenge): string => readText(fileOf(run, id)) ?? '';

export async function runTest(path: string, code: string, tree: string, setting: Setting): Promise<OutsideRun> {
  const { run, workspace, service, signal } = setting;
  const tests = await service(OutsideTests);
  if (!tests) throw new KeelsonError(messages.noVerify());
  return tests.run({ path, code }, { workspace, tree, signal, checks: run.packet(WorkOrderPacket)?.checks ?? [] });
}

/** It may replace no file, or the test could make itself fail. */
function placeOf(given: string, root: string): string {
  const path = pathWithin(realPath(root), realPath(resolve(root, given.replaceAll('\\', '/'))));
  const isFree = path && !path.split('/').some((part) => part === '.git' || part === 'node_modules');
  if (isFree && isTestProgram(path) && !entryAt(join(root, path))) return path;
  throw new KeelsonError(messages.badPath({ path: given }));
}

export async function tryTest(
  { path: given, quote, code }: Test,
  { words }: Subject,
  setting: Setting,
): Promise<Tried> {
  // The log holds the user's words without their secrets.
  if (!isQuotedFrom(words, redact(quote))) throw new KeelsonError(messages.notTheUsers({ quote }));
  // It is stored, and shown to the worker. A made-up token, as a test of logins needs, is no secret.
  if (withoutKnownSecrets(code) !== code) throw new KeelsonError(messages.holdsSecret());
  const { run, workspace } = setting;
  const [path, tree] = [placeOf(given, workspace.root), workspace.snapshot()];
  const { ending, output } = await runTest(path, code, tree, setting);
  if (ending !== 'failed') return { ending, path, output };
  if ((await runTest(path, code, tree, setting)).ending !== 'failed') return { ending: 'flaky', path, output };
  const id = sha256(`${path}\n${code}`).slice(0, 12);
  writeAtomically(fileOf(run, id), code);
  const challenge = { id, path, quote: quote.replace(/\s+/g, ' '), last: { tree, passed: false, output } };
  return { ending, path, output, challenge };
}
