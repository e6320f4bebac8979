// Cursor's stop has none of the agent's words, which tell a question from a claim to be done. An earlier hook has them.
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Fields, fieldsOf, lastLineWith, wordsIn } from '@keelson/plugin-kit/host';
import { readVersioned, redact, sha256, writeAtomically } from '@keelson/workspace';

const VERSION = 1;
const MAX_CHARS = 8_000;

const fileOf = ({ conversation_id }: Fields): string =>
  join(tmpdir(), `keelson-cursor-${sha256(String(conversation_id)).slice(0, 24)}.json`);

export function keepReply(payload: Fields): void {
  const kept = { v: VERSION, turn: payload.generation_id, text: redact(wordsIn(payload.text).slice(-MAX_CHARS)) };
  writeAtomically(fileOf(payload), JSON.stringify(kept), 0o600);
}

/** Where that hook has not fired, the transcript may have them. */
export function takeReply(payload: Fields): string {
  const kept = readVersioned<{ turn: unknown; text: string }>(fileOf(payload), VERSION);
  if (kept) rmSync(fileOf(payload), { force: true });
  if (kept && kept.turn === payload.generation_id) return kept.text;
  const last = lastLineWith(/^\{"role": ?"(user|assistant)"/, payload.transcript_path);
  return last.role === 'assistant' ? wordsIn(fieldsOf(last.message).content) : '';
}
