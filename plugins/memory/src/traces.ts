// A fact is not only in its store: runs record the prompt that gave it, and each time that an agent was told it.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { rewritten } from '@keelson/contracts/log';
import { entryAt, filesUnder, realPath, repositoryAt, Workspace, writeAtomically } from '@keelson/workspace';
import { acquire } from '@keelson/workspace/lock';
import { disciplinesAt, storesOf } from './location.ts';
import { withoutFact } from './wording.ts';

type Erase = (text: string) => string;

/** A string of one word is an id or a path, except in these fields. */
const FREE_TEXT = /^(text|request|prompt|lesson|reason|realIntent|outcome|summary)$/;

/** The same text, unless a string in it held the fact. */
function inJson(json: string, erase: Erase): string {
  let isChanged = false;
  try {
    const value: unknown = JSON.parse(json, (key, part) => {
      if (typeof part !== 'string' || (/^[!-~]*$/.test(part) && !FREE_TEXT.test(key))) return part;
      const erased = erase(part);
      isChanged ||= erased !== part;
      return erased;
    });
    return isChanged ? JSON.stringify(value) : json;
  } catch {
    return erase(json);
  }
}

function rewrite(file: string, edit: Erase): boolean {
  const text = readFileSync(file, 'utf8');
  const edited = edit(text);
  if (edited !== text) writeAtomically(file, Buffer.from(edited), 0o600);
  return edited !== text;
}

async function eraseFromLog(file: string, erase: Erase): Promise<void> {
  const lock = await acquire(join(dirname(file), 'lock'));
  try {
    // The snapshot is a cache of the log, and knows its old hashes.
    if (rewrite(file, (log) => rewritten(log, (line) => inJson(line, erase))))
      rmSync(join(dirname(file), 'snapshot.json'), { force: true });
  } finally {
    lock.release();
  }
}

/** Copies of the user's files have other endings, and stay as they are. */
async function eraseFromFile(file: string, erase: Erase): Promise<void> {
  if (basename(file) === 'log.jsonl') await eraseFromLog(file, erase);
  else if (basename(file) === 'receipt.json') {
    // It is signed, so it can only go whole.
    const statement = Buffer.from(
      /"payload": ?"([^"]+)/.exec(readFileSync(file, 'utf8'))?.[1] ?? '',
      'base64',
    ).toString();
    if (inJson(statement, erase) !== statement) rmSync(file);
  } else if (file.endsWith('.json')) rewrite(file, (json) => inJson(json, erase));
  else if (file.endsWith('.jsonl')) rewrite(file, (text) => text.replace(/^.+$/gm, (line) => inJson(line, erase)));
  else if (/\.(log|torn|md|html)$/.test(file)) rewrite(file, erase);
}

/** All worktrees share the memory, and each has runs of its own. */
function worktreesOf(root: string): string[] {
  const listed = repositoryAt(root) ? new Workspace(root).ask(['worktree', 'list', '--porcelain']) : '';
  return [...new Set([root, ...(listed.match(/(?<=^worktree ).+/gm) ?? [])])];
}

/** SQLite cannot open these, so the bytes are blanked where they lie. */
function blankInDamagedStores(root: string, text: string): void {
  for (const { path } of ['', ...disciplinesAt(root)].flatMap((name) => storesOf(root, name).slice(0, -1))) {
    const bytes = readFileSync(path);
    if (!bytes.includes(text)) continue;
    for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1))
      bytes.fill(' ', at, at + Buffer.byteLength(text));
    writeFileSync(path, bytes);
  }
}

export async function eraseTraces(root: string, fact: string): Promise<void> {
  const erase = withoutFact(fact);
  blankInDamagedStores(root, fact);
  for (const state of worktreesOf(root).map((worktree) => join(realPath(worktree), '.keelson', 'state'))) {
    const isOwn = existsSync(state) && realPath(state) === state;
    const profiles = isOwn ? readdirSync(state).filter((name) => existsSync(join(state, name, 'runs'))) : [];
    const files = profiles.flatMap((name) => filesUnder(join(state, name)));
    for (const { path } of files) if (entryAt(path)?.isFile()) await eraseFromFile(path, erase);
  }
}
