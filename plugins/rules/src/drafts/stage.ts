// Turns one tagged operation of the `draft` tool into a draft.
import { KeelsonError } from '@keelson/plugin-kit';
import { holdsSecret, redact } from '@keelson/workspace';
import { checkOf } from '../checks/definition.ts';
import type { Journal } from '../journal.ts';
import { catalogueOf, lookUp, resourceNamed } from '../library/catalogue.ts';
import { type LibraryName, META_PROMPT } from '../library/places.ts';
import { MAX_BYTES } from '../library/reader.ts';
import { kindAt, normal, type Resource, resourceOf } from '../library/resource.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import type { DraftInput } from '../protocol/inputs.ts';
import { fileInLibrary, libraryPath } from './paths.ts';
import { type Draft, draftNamed, findDraft, removeDraft, saveDraft } from './store.ts';

type Op = DraftInput['op'];

interface Stage extends Setting {
  resource: DraftInput['resource'];
  resources: Resource[];
  journal: Journal;
}

export interface Staged {
  id: string;
  draft_path: string;
  status: 'pending' | 'discarded';
}

/** Context and workflows have folders of their own, which the caller need not name. */
function pathFor(given: string, resource: Stage['resource']): string {
  const path = libraryPath(given);
  if (resource === 'mpf') return META_PROMPT;
  return resource === 'rule' || kindAt(path) === resource ? path : `${resource}/${path}`;
}

/** A person is not asked to accept what could not work, or would put a key into git. */
function checkedBody(id: string, body: string): string {
  if (Buffer.byteLength(body) > MAX_BYTES) throw new KeelsonError(messages.tooLarge({ file: id }));
  if (holdsSecret(body)) throw new KeelsonError(messages.holdsSecret({ id }));
  checkOf(resourceOf(body, { id, source: 'project' }));
  return normal(body).replace(/\n?$/, '\n');
}

function refuseTaken(path: string, { resources, project }: Stage): void {
  const existing = resources.find(({ id }) => id.toLowerCase() === path.toLowerCase());
  if (existing) throw new KeelsonError(messages.alreadyThere({ id: existing.id }));
  if (findDraft(project, path)) throw new KeelsonError(messages.alreadyDrafted({ id: path }));
}

function writable(id: string, { resources }: Stage): Resource & { source: LibraryName } {
  const { source, ...found } = resourceNamed(resources, id);
  if (source === 'in-place') throw new KeelsonError(messages.notInLibrary({ id }));
  return { ...found, source };
}

function created({ path: given, body, description }: NonNullable<Op['create']>, stage: Stage): Draft {
  const id = pathFor(given, stage.resource);
  refuseTaken(id, stage);
  const library = stage.options.remote ? 'team' : 'project';
  return { id, op: 'create', library, description, files: [{ path: id, before: null, after: checkedBody(id, body) }] };
}

function updated(op: NonNullable<Op['update']>, stage: Stage): Draft {
  const { body, description } = op;
  const earlier = findDraft(stage.project, op.id);
  if (earlier?.op === 'create') {
    const files = [{ path: earlier.id, before: null, after: checkedBody(earlier.id, body) }];
    return { ...earlier, description: description ?? earlier.description, files };
  }
  // The built-in meta-prompt has no file, so its first update makes one.
  if (op.id === META_PROMPT && !lookUp(stage.resources, op.id))
    return created({ path: op.id, body, description }, stage);
  const { id, hash, text, source: library } = writable(op.id, stage);
  if (earlier && earlier.op !== 'update') throw new KeelsonError(messages.alreadyDrafted({ id }));
  const given = op.expected_hash ?? op.hash;
  const expected = given || stage.journal.recall().ever.findLast((use) => use.id === id)?.hash;
  if (expected && expected !== hash) throw new KeelsonError(messages.staleHash({ id }));
  return { id, op: 'update', library, description, files: [{ path: id, before: text, after: checkedBody(id, body) }] };
}

function removed(op: NonNullable<Op['delete']> & { new_path?: string }, stage: Stage): Draft {
  const { id, text, kind, source: library } = writable(op.id, stage);
  if (findDraft(stage.project, id)) throw new KeelsonError(messages.alreadyDrafted({ id }));
  const draft = { id, library, description: op.description };
  const removal = { path: id, before: text, after: null };
  if (op.new_path === undefined) return { ...draft, op: 'delete', files: [removal] };
  if (id === META_PROMPT) throw new KeelsonError(messages.reservedName({ id }));
  const path = pathFor(op.new_path, kind);
  refuseTaken(path, stage);
  return { ...draft, op: 'rename', files: [removal, { path, before: null, after: text }] };
}

function draftOf({ create, update, rename, delete: deletion }: Op, stage: Stage): Draft {
  if (create) return created(create, stage);
  if (update) return updated(update, stage);
  const removal = rename ?? deletion;
  if (removal) return removed(removal, stage);
  throw new KeelsonError(messages.oneOp());
}

export function stageDraft(
  { resource, op }: DraftInput,
  context: Setting & { surface: string },
  journal: Journal,
): Staged {
  const { project, options } = context;
  if (Object.keys(op).length !== 1) throw new KeelsonError(messages.oneOp());
  const unborn = op.delete && findDraft(project, op.delete.id)?.op === 'create' ? op.delete : undefined;
  const discarded = op.discard ?? unborn;
  if (discarded) {
    const draft = draftNamed(project, discarded.id);
    removeDraft(project, draft);
    return { id: draft.id, draft_path: draft.id, status: 'discarded' };
  }
  const { description, ...draft } = draftOf(op, {
    project,
    options,
    resource,
    journal,
    resources: catalogueOf(context).resources,
  });
  if (draft.library === 'project') for (const { path } of draft.files) fileInLibrary(project, path);
  saveDraft(project, { ...draft, description: description && redact(description) });
  return { id: draft.id, draft_path: draft.files.at(-1)?.path ?? draft.id, status: 'pending' };
}
