// .keelson/accepted.jsonc, which a team reviews, and this machine's note of the entries that `accept` wrote.
import { join } from 'node:path';
import { defineMessages, type Infer, KeelsonError } from '@keelson/plugin-kit';
import { describeProblems, validate } from '@keelson/protocol';
import {
  decodeText,
  editJsonc,
  lineOfPath,
  parseJsonc,
  privateFolder,
  readBytes,
  readText,
  readVersioned,
  sha256,
  writeAtomically,
} from '@keelson/workspace';
import { editable } from '@keelson/workspace/editable';
import * as z from 'zod/mini';

export const ACCEPTED_FILE = '.keelson/accepted.jsonc';
const VERSION = 1;

const messages = defineMessages('review.accepted', {
  invalid:
    '{file}:{line} is not a list of accepted findings ({problems}). Correct that line, or restore the file from git.',
  newer: '{file} has version {version}, and this Keelson reads version 1. Update Keelson.',
});

const acceptanceSchema = () =>
  z.object({
    code: z.string(),
    file: z.string(),
    subject: z.string(),
    reason: z.string().check(z.trim(), z.minLength(1)),
    at: z.optional(z.string()),
  });
export type Acceptance = Infer<typeof acceptanceSchema>;

export async function parseAcceptances(text = ''): Promise<Acceptance[]> {
  const value = parseJsonc(text, ACCEPTED_FILE);
  if (value === undefined) return [];
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > VERSION)
    throw new KeelsonError(messages.newer({ file: ACCEPTED_FILE, version }));
  const parsed = await validate(
    z.object({ version: z.literal(VERSION), accepted: z._default(z.array(acceptanceSchema()), []) }),
    value,
  );
  if (parsed.ok) return parsed.value.accepted;
  const line = lineOfPath(text, parsed.problems[0]?.path ?? []);
  throw new KeelsonError(messages.invalid({ file: ACCEPTED_FILE, line, problems: describeProblems(parsed.problems) }));
}

export const digestOfAcceptance = ({ code, file, subject, reason }: Acceptance): string =>
  sha256(JSON.stringify([code, file, subject, reason]));

const ledgerOf = (root: string): string => join(privateFolder(root, 'state'), 'accepted-here.json');

/** Digests of the entries that a person made on this machine. The agent cannot write to Keelson's state. */
export const acceptedHere = (root: string): string[] =>
  readVersioned<{ digests: string[] }>(ledgerOf(root), VERSION)?.digests ?? [];

/** A finding that was accepted before takes the new reason. Comments and other entries keep their bytes. */
export async function addAcceptances(root: string, added: Acceptance[]): Promise<void> {
  const path = join(root, ACCEPTED_FILE);
  let text = readText(path) ?? '// Findings that a person accepted with `keelson accept`.\n';
  const present = await parseAcceptances(text);
  text = editJsonc(text, ['version'], VERSION);
  for (const entry of added) {
    const at = present.findIndex(
      ({ code, file, subject }) => code === entry.code && file === entry.file && subject === entry.subject,
    );
    text =
      at < 0 ? editJsonc(text, ['accepted', -1], entry) : editJsonc(text, ['accepted', at, 'reason'], entry.reason);
  }
  const digests = [...new Set([...acceptedHere(root), ...added.map(digestOfAcceptance)])];
  writeAtomically(ledgerOf(root), JSON.stringify({ v: VERSION, digests }));
  const saved = editable(readBytes(path))?.encode(text);
  writeAtomically(path, saved && decodeText(saved) === text ? saved : text);
}
