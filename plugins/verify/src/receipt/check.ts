// `receipt verify`: needs the receipt, a public key and git, and nothing else.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Context, causeOf, KeelsonError, type Text, textOf } from '@keelson/plugin-kit';
import { describeProblems, type Schema, validate } from '@keelson/protocol';
import { decodeText, pathWithin, realPath } from '@keelson/workspace';
import { editedTree } from '../trees.ts';
import { envelopeSchema, open } from './envelope.ts';
import { ownKey, publicKeyIn } from './keys.ts';
import { messages } from './messages.ts';
import { statementSchema } from './statement.ts';

export interface ReceiptCheck {
  ok: boolean;
  problem?: 'unknown_signer' | 'bad_signature' | 'other_tree' | 'not_verified';
  message: string;
  keyid: string;
  /** The tree that the receipt was compared with. */
  tree: string;
  /** Only once its signature holds. */
  statement?: object;
}

const MAX_BYTES = 16 * 1024 * 1024;

export async function checkReceipt(
  {
    file,
    commit,
    key: keyFiles = [],
    requireProof,
  }: { file: string; commit?: string; key?: string[]; requireProof?: boolean },
  context: Context,
): Promise<ReceiptCheck> {
  const { workspace } = context;
  const envelope = await parsed(read(file), envelopeSchema, file);
  // A key that is asked for by name is the only one that will do.
  const trusted =
    keyFiles.length > 0 ? keyFiles.map((path) => publicKeyIn(read(path), path)) : [ownKey(context) ?? []].flat();
  const tree = commit === undefined ? workspace.snapshot() : workspace.treeOf(commit);
  const opened = open(envelope, trusted);
  const keyid = opened.keyid.replace(/[^\da-f]/g, '').slice(0, 16);
  const result = (problem: ReceiptCheck['problem'], message: Text, statement?: object): ReceiptCheck => {
    return { ok: !problem, problem, message: textOf(message), keyid: opened.keyid, tree, statement };
  };
  if (opened.status !== 'signed') {
    return result(
      opened.status,
      opened.status === 'bad_signature' ? messages.badSignature() : messages.unknownSigner({ keyid }),
    );
  }

  const statement = await parsed(opened.payload, statementSchema, file);
  const signed = statement.subject.map(({ digest }) => digest.gitTree);
  const target = commit ?? textOf(messages.workingTree());
  // A receipt kept in the project cannot have been part of the tree that it signs.
  const own = pathWithin(workspace.root, realPath(file));
  const matches = signed.includes(tree) || (own && signed.includes(editedTree(workspace, tree, { remove: [own] })));
  const [short, signedShort] = [tree.slice(0, 12), signed[0]?.slice(0, 12) ?? ''];
  if (!matches)
    return result('other_tree', messages.otherTree({ signed: signedShort, target, tree: short }), statement);
  const { verdict } = statement.predicate;
  if (verdict === 'checked' && !requireProof)
    return result(undefined, messages.holdsChecked({ target, tree: signedShort, keyid }), statement);
  if (verdict !== 'verified') return result('not_verified', messages.notVerified({ verdict }), statement);
  return result(undefined, messages.holds({ target, tree: signedShort, keyid }), statement);
}

function read(file: string): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(file).size <= MAX_BYTES) bytes = readFileSync(resolve(file));
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file, cause: causeOf(error).replace(/,.*/, '') }));
  }
  if (!bytes) throw new KeelsonError(messages.tooLarge({ file }));
  return decodeText(bytes);
}

async function parsed<Value>(text: string, schema: Schema<Value>, file: string): Promise<Value> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new KeelsonError(messages.notAReceipt({ file, cause: messages.notJson() }));
  }
  const result = await validate(schema, value);
  if (!result.ok) throw new KeelsonError(messages.notAReceipt({ file, cause: describeProblems(result.problems) }));
  return result.value;
}
