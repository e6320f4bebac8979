// `rules sync`: takes what the team has merged, and sends what this user has accepted. No hook ever does this.
import { join } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { redact, writeAtomically } from '@keelson/workspace';
import { rebase } from '../drafts/rebase.ts';
import { findDraft, saveDraft } from '../drafts/store.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import { syncedFiles } from './cache.ts';
import { type Outgoing, outboxIn, requireTeam } from './outbox.ts';
import { Remote } from './remote.ts';

export interface Sent {
  id: string;
  branch: string;
  /** After `conflict` and `closed`, the team's version holds and the change is a draft again. */
  status: 'pushed' | 'waiting' | 'merged' | 'conflict' | 'closed' | 'queued';
  cause?: string;
}

export interface Synced {
  online: boolean;
  cause?: string;
  commit?: string;
  /** The paths that the sync changed. */
  changed: string[];
  resources: number;
  outgoing: Sent[];
}

interface Upstream {
  remote: Remote;
  head?: string;
  branches: string[];
  files: Map<string, string>;
}

function gitsCause(error: unknown): string {
  if (!isKeelsonError(error)) throw error;
  const cause = typeof error.text === 'string' ? undefined : error.text.values.cause;
  return redact(String(cause ?? error.message)).split('\n')[0] ?? '';
}

function settle(
  outgoing: Outgoing,
  upstream: Upstream,
  folder: string,
  { project }: Setting,
): Omit<Sent, 'id' | 'branch'> {
  const { remote, head, branches } = upstream;
  const { branch, commit, pushed, ...draft } = outgoing;
  const outbox = outboxIn(folder);
  const { files, conflicts } = rebase(outgoing.files, (path) => upstream.files.get(path) ?? null);
  const isMerged = files.length + conflicts.length === 0 || (pushed && head && commit && remote.holds(head, commit));
  const isOpen = branches.includes(branch);
  if (isMerged || conflicts.length > 0 || (pushed && !isOpen)) {
    // A newer draft of the same file was written on top of this change, and so holds it.
    if (!isMerged) saveDraft(project, findDraft(project, draft.id) ?? draft);
    outbox.remove(outgoing);
    return { status: isMerged ? 'merged' : conflicts.length > 0 ? 'conflict' : 'closed' };
  }
  const rebased = { ...outgoing, files };
  outbox.put(rebased);
  if (pushed) return { status: 'waiting' };
  // History is read by the whole team, so it is in one language.
  const subject = `${draft.op[0]?.toUpperCase()}${draft.op.slice(1)} ${draft.id}`;
  try {
    const sent = remote.push(
      rebased,
      `${subject}\n\n${draft.description ?? ''}`.trim(),
      isOpen && commit ? commit : head,
    );
    outbox.put({ ...rebased, commit: sent, pushed: true });
    return { status: 'pushed' };
  } catch (error) {
    return { status: 'queued', cause: gitsCause(error) };
  }
}

export function sync(setting: Setting): Synced {
  const folder = requireTeam(setting);
  const remote = new Remote(folder, setting);
  const [before, waiting] = [syncedFiles(folder, []), outboxIn(folder).all()];
  const wanted = setting.options.branch;
  let [branches, head]: [string[], string?] = [[]];
  try {
    branches = remote.branches();
    const branch = wanted ?? branches.find((name) => !name.startsWith('keelson/'));
    if (branch && branches.includes(branch)) head = remote.follow(branch);
  } catch (error) {
    const outgoing = waiting.map(
      ({ id, branch, pushed }): Sent => ({ id, branch, status: pushed ? 'waiting' : 'queued' }),
    );
    return { online: false, cause: gitsCause(error), changed: [], resources: before.size, outgoing };
  }
  if (wanted && !head) throw new KeelsonError(messages.noSuchBranch({ branch: wanted, known: branches.join(', ') }));
  writeAtomically(join(folder, 'synced'), `${head ?? ''}\n`);

  const files = syncedFiles(folder, []);
  const changed = [...new Set([...before.keys(), ...files.keys()])].filter(
    (path) => before.get(path) !== files.get(path),
  );
  const outgoing = waiting.map((each) => {
    return { id: each.id, branch: each.branch, ...settle(each, { remote, head, branches, files }, folder, setting) };
  });
  return { online: true, commit: head, changed, resources: files.size, outgoing };
}
