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

/** The evidence to write and what proves it. Throws when it does not hold. */
export async function proofOf(
  { id, evidence, check }: Infer<typeof witnessInput>,
  context: Commanding,
): Promise<{ evidence: string; proof: string }> {
  const refuse = (why: Text): KeelsonError => new KeelsonError(messages.refused({ id, why }), 1);
  if (check !== undefined) {
    if (context.surface !== 'cli') throw new KeelsonError(messages.checkInShell());
    if (saysNothing(check)) throw refuse(messages.provesNothing({ command: check }));
    const call: ToolCall = { id: '', tool: '', kind: 'shell', paths: [], command: check };
    if (heldPaths(call, await effectsOf(call, context.project.root, context), context)) {
      throw refuse(messages.checkWrites({ command: check }));
    }
    const outputFile = join(context.project.root, STATE_FOLDER, `check-${uniqueSuffix()}.log`);
    await settle(context);
    const { exitCode } = await runCommand(context.workspace, {
      command: check,
      outputFile,
      timeoutMs: CHECK_LIMIT_MS,
      signal: context.signal,
    });
    const output = redact(readOutput(outputFile, 1_000)).trim();
    rmSync(outputFile, { force: true });
    if (exitCode !== 0) throw refuse(messages.checkFailed({ command: check, output }));
    await settle(context, (ledger) => {
      ledger.commands = [...ledger.commands, commandKey(check)].slice(-KEPT_COMMANDS);
    });
  }
  const whole = [...(check ? [`$ ${commandKey(check)}`] : []), ...(evidence ? [evidence] : [])].join('\n');
  const commands = readLedger(context.project.root)?.commands ?? [];
  const finding = examinerFor(context, commands, callingRun(context))(whole);
  if ('flaw' in finding) throw refuse(finding.flaw);
  return { evidence: redact(whole), proof: finding.proof };
}
