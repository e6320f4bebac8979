// setup, discover and load.
import { type Infer, textOf } from '@keelson/plugin-kit';
import { rank, tokensIn } from '@keelson/search';
import { draftsIn } from '../drafts/store.ts';
import type { Journal } from '../journal.ts';
import { byPriority, catalogueOf, libraryResource, lookUp, pathOf, resourceNamed } from '../library/catalogue.ts';
import { constraintsOf } from '../library/constraints.ts';
import { META_PROMPT, PIN, workspaceId } from '../library/places.ts';
import type { Resource } from '../library/resource.ts';
import { messages } from '../messages.ts';
import { type Call, journalOf, runOf } from './caller.ts';
import type { discoverInput, loadInput, setupInput } from './inputs.ts';

const PRIORITY = [PIN, 'loaded rules', META_PROMPT, 'model defaults'];
const MAX_CONSTRAINT_CHARS = 50;

const builtInMetaPrompt = (): Resource => libraryResource(META_PROMPT, textOf(messages.metaPrompt()), 'project');

/** Content is held back only when the caller says that it has it, and no compaction may since have taken it away. */
function sender(journal: Journal) {
  const { held, compacted } = journal.recall();
  return ({ id, hash, text }: Resource, known: string | undefined) => {
    const isHeld = held.some((use) => use.id === id && use.hash === hash && !use.partly);
    const changed = known !== hash || (compacted && !isHeld);
    if (changed || !isHeld) journal.add({ type: 'loaded', id, hash, tokens: changed ? Math.ceil(tokensIn(text)) : 0 });
    return { hash, changed, ...(changed && { content: text }) };
  };
}

export function setup({ knownHash, knownHashes = {} }: Infer<typeof setupInput>, call: Call) {
  const { resources, warnings } = catalogueOf(call);
  const journal = journalOf(call);
  if (!runOf(call)) journal.add({ type: 'began' });
  const send = sender(journal);
  const pin = lookUp(resources, PIN);
  return {
    workspaceId: workspaceId(call.project),
    sessionId: journal.session,
    priority: PRIORITY,
    pin: pin && send(pin, knownHashes[PIN]),
    mpf: send(lookUp(resources, META_PROMPT) ?? builtInMetaPrompt(), knownHash ?? knownHashes[META_PROMPT]),
    ...(warnings.length > 0 && { warnings: warnings.map(textOf) }),
  };
}

export function discover({ kind, group, query }: Infer<typeof discoverInput>, call: Call) {
  const { resources, warnings } = catalogueOf(call);
  const inGroup = ({ id, group: own }: Resource, wanted: string): boolean =>
    own?.toLowerCase() === wanted || id.toLowerCase().startsWith(`${wanted}/`);
  const chosen = resources.filter(
    (each) =>
      each.id !== META_PROMPT && (!kind || each.kind === kind) && (!group || inGroup(each, group.toLowerCase())),
  );
  // What a resource is called says more than what it happens to mention.
  const wordsOf = ({ id, description, body }: Resource): string => `${`${id} ${description} `.repeat(3)}${body}`;
  const found = query?.trim() ? rank(query, chosen, wordsOf).map(({ item }) => item) : chosen;
  const drafted = new Set(draftsIn(call.project).map(({ id }) => id));
  const host = runOf(call)?.state.host ?? '';
  const items = found.map((resource) => {
    const { id, kind, name, group, description, hash, source, globs, folder, applies, hosts } = resource;
    return {
      ...{ id, kind, path: pathOf(resource), name, group, description, hash, source, applies },
      paths: globs.length > 0 ? globs : undefined,
      folder: folder || undefined,
      hasDraft: drafted.has(id) || undefined,
      loadedByHost: hosts?.includes(host) || undefined,
    };
  });
  return { items, ...(warnings.length > 0 && { warnings: warnings.map(textOf) }) };
}

/** The items come in order of priority. */
export function load({ ids, knownHashes = {} }: Infer<typeof loadInput>, call: Call) {
  const { resources } = catalogueOf(call);
  const named = (id: string): Resource =>
    resourceNamed(id === META_PROMPT ? [...resources, builtInMetaPrompt()] : resources, id);
  const wanted = new Map(ids.map((id) => [named(id), id]));
  const send = sender(journalOf(call));
  const drafted = new Set(draftsIn(call.project).map(({ id }) => id));
  const items = [...wanted]
    .sort(([a], [b]) => byPriority(a, b))
    .map(([resource, asked]) => {
      const { id, kind } = resource;
      const sent = send(resource, knownHashes[asked] ?? knownHashes[id]);
      // The content has each one in full, so a few words are enough to tell which is which.
      const constraints = constraintsOf(resource).map(({ id, text }) => ({
        id,
        text: sent.changed ? text.slice(0, MAX_CONSTRAINT_CHARS) : undefined,
      }));
      return { id, kind, path: pathOf(resource), ...sent, hasDraft: drafted.has(id), constraints };
    });
  return { workspaceId: workspaceId(call.project), items };
}
