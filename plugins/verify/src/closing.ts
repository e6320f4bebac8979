// What a run with changes gets when it closes: its receipt.
import { join } from 'node:path';
import { type Verification, VerificationPacket } from '@keelson/contracts/verify';
import { type Context, type Contribution, packet, type RunView } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { pathWithin, writeAtomically } from '@keelson/workspace';
import { ReceiptPacket } from './packets.ts';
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

export function closing(run: RunView, context: Context): Contribution {
  const verification = run.packet(VerificationPacket);
  if (!verification?.tree) return {};
  try {
    const envelope = receiptOf(run, verification, context);
    const path = join(run.folder, 'receipt.json');
    writeAtomically(path, receiptText(envelope));
    const receipt = {
      file: pathWithin(context.project.root, path) ?? path,
      keyid: envelope.signatures[0]?.keyid ?? '',
    };
    return { packets: [packet(ReceiptPacket, receipt)] };
  } catch (error) {
    // A sandbox may not let a first key be made. The run stands, and can be signed later.
    if (!isKeelsonError(error)) throw error;
    return {};
  }
}
