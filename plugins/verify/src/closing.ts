// What a run with changes gets when it closes: its receipt.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Verification, VerificationPacket } from '@keelson/contracts/verify';
import type { Context, RunView } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { pathWithin, writeAtomically } from '@keelson/workspace';
import { factsOf } from './ready/facts.ts';
import { publicReadiness } from './ready/scores.ts';
import { type Envelope, seal } from './receipt/envelope.ts';
import { signingKey } from './receipt/keys.ts';
import { statementOf } from './receipt/statement.ts';

const readinessAtClose = (run: RunView, { workspace }: Context) =>
  publicReadiness(factsOf(run, workspace, run.state.closed?.tree));

export function receiptOf(run: RunView, verification: Verification, context: Context): Envelope {
  const statement = statementOf(run, verification, readinessAtClose(run, context), context.project.root);
  return seal(statement, signingKey(context));
}

export const receiptText = (envelope: Envelope): string => `${JSON.stringify(envelope, null, 2)}\n`;

const fileOf = (run: RunView): string => join(run.folder, 'receipt.json');

/** Relative to the project. Undefined when the run has none. */
export function receiptFileOf(run: RunView, root: string): string | undefined {
  return existsSync(fileOf(run)) ? (pathWithin(root, fileOf(run)) ?? fileOf(run)) : undefined;
}

export function keepReceipt(run: RunView, context: Context): void {
  const verification = run.packet(VerificationPacket);
  if (!verification?.tree) return;
  try {
    writeAtomically(fileOf(run), receiptText(receiptOf(run, verification, context)));
  } catch (error) {
    // A sandbox may not let a first key be made. The run stands, and can be signed later.
    if (!isKeelsonError(error)) throw error;
  }
}
