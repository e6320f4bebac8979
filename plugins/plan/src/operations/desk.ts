// What every command that changes the plan does around its edit.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Infer, KeelsonError, type RunControl, type Text, type ToolCall, textOf } from '@keelson/plugin-kit';
import { readOutput, redact, runCommand, uniqueSuffix } from '@keelson/workspace';
import { type Sheet, slugOf } from '../file/sheet.ts';
import { effectsOf, heldPaths } from '../gates/calls.ts';
import type { Records } from '../gates/standing.ts';
import { type Ledger, readLedger } from '../ledger.ts';
import { messages } from '../messages.ts';
import { STATE_FOLDER } from '../places.ts';
import { survey } from '../survey.ts';
import { MAX_SHOWN_CHARS } from '../witness/citations.ts';
import { commandKey, examinerFor, saysNothing } from '../witness/evidence.ts';
import type { Commanding, witnessInput } from './index.ts';

const CHECK_LIMIT_MS = 10 * 60_000;
const KEPT_COMMANDS = 200;

/** The plan belongs to the project, so it can be used while it is unclear which run is calling. */
export function callingRun({ runs }: Commanding): RunControl | undefined {
  try {
    return runs.current();
  } catch {
    return undefined;
  }
}

/** Runs `first` under the plan's lock, then reads the files as they are. */
export const settle = (context: Commanding, first?: (ledger: Ledger) => void): Promise<Ledger> =>
  survey(context, { editor: 'unsure', run: callingRun(context), first });

/** Puts the change in the run's log too. */
export async function report(context: Commanding, ...lines: Text[]): Promise<{ summary: string }> {
  const summary = lines.map(textOf).join('\n');
  const run = callingRun(context);
  const records = run && { engaged: run.state.turn.number, happened: redact(summary) };
  if (!run?.state.closed) await run?.contribute({ records: records satisfies Partial<Records> | undefined });
  return { summary };
}

export function indexOf({ entries, file }: Sheet, id: string, isOpen: (index: number) => boolean = () => true): number {
  const same = entries.flatMap((entry, index) => (entry.id === id ? index : []));
  const index = same.find(isOpen) ?? same[0];
  if (index === undefined) throw new KeelsonError(messages.noSuchId({ file, id }));
  return index;
}

/** A chosen id must be free. One that is made from the text gets a number. */
export function freeId({ entries, file }: Sheet, chosen: string | undefined, text: string): string {
  const holder = (id: string) => entries.find((entry) => entry.id === id);
  const taken = chosen === undefined ? undefined : holder(chosen);
  if (taken) throw new KeelsonError(messages.idTaken({ file, id: taken.id, line: taken.first + 1 }));
  let id = chosen ?? slugOf(text);
  for (let number = 2; holder(id); number++) id = `${slugOf(text)}-${number}`;
  return id;
}

/** Its output. Throws unless it passes. */
async function runCheck(command: string, context: Commanding, refuse: (why: Text) => Error): Promise<string> {
  const { root } = context.project;
  if (context.surface !== 'cli') throw new KeelsonError(messages.checkInShell());
  if (saysNothing(command)) throw refuse(messages.provesNothing({ command }));
  const call: ToolCall = { id: '', tool: '', kind: 'shell', paths: [], command };
  if (heldPaths(call, await effectsOf(call, root, context), context)) throw refuse(messages.checkWrites({ command }));
  const outputFile = join(root, STATE_FOLDER, `check-${uniqueSuffix()}.log`);
  await settle(context);
  const { exitCode } = await runCommand(context.workspace, {
    command,
    outputFile,
    timeoutMs: CHECK_LIMIT_MS,
    signal: context.signal,
  });
  const [whole, end] = [readOutput(outputFile, MAX_SHOWN_CHARS), readOutput(outputFile, 1_000)];
  rmSync(outputFile, { force: true });
  if (exitCode !== 0) throw refuse(messages.checkFailed({ command, output: redact(end).trim() }));
  await settle(context, (ledger) => {
    ledger.commands = [...ledger.commands, commandKey(command)].slice(-KEPT_COMMANDS);
  });
  return whole;
}

/** The evidence to write and what proves it. Throws when it does not hold, or is not about each of the `claims`. */
export async function proofOf(
  { id, evidence, check }: Infer<typeof witnessInput>,
  claims: string[],
  context: Commanding,
  refusal = messages.refused,
): Promise<{ evidence: string; proof: string }> {
  const refuse = (why: Text): KeelsonError => new KeelsonError(refusal({ id, why }), 1);
  const outputs = new Map(check === undefined ? [] : [[commandKey(check), await runCheck(check, context, refuse)]]);
  const whole = [...(check ? [`$ ${commandKey(check)}`] : []), ...(evidence ? [evidence] : [])].join('\n');
  const commands = readLedger(context.project.root)?.commands ?? [];
  const finding = examinerFor(context, commands, callingRun(context), outputs)(whole, claims);
  if ('flaw' in finding) throw refuse(finding.flaw);
  return { evidence: redact(whole), proof: finding.proof };
}
