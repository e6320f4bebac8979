// Finds the capabilities that a run took away. It looks only at files that the run changed, so what the user or
// another session removed meanwhile is not blamed on it.
import { posix } from 'node:path';
import { IntentPacket } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { DataOf, Finding, RunContext, Workspace } from '@keelson/plugin-kit';
import { baselineOf, type Held, heldAmong, preservedIn } from './baseline.ts';
import { type Format, PROJECT_SOURCES, SPELLINGS } from './data/sources.ts';
import type { Entry } from './entry.ts';
import { declares, entryOf } from './formats/layouts.ts';
import { isIntended, removalsIn } from './intended.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { FoundationalCapabilityPreservationPacket } from './packets.ts';
import { capabilityOf, readFile } from './read.ts';
import { homePlaces, located, projectPlaces } from './where/places.ts';

const SOURCES = Object.values(PROJECT_SOURCES).flatMap(Object.keys);
const STARTS = SOURCES.flatMap((source) => [source, ...(SPELLINGS[source] ?? [])]);

function sourceOf(path: string): { host: string; inside: string; format: Format } | undefined {
  if (!STARTS.some((start) => path.startsWith(start))) return undefined;
  for (const [host, sources] of Object.entries(PROJECT_SOURCES)) {
    for (const [source, format] of Object.entries(sources)) {
      const holds =
        typeof format === 'function'
          ? path === source || SPELLINGS[source]?.includes(path)
          : path.startsWith(`${source}/`) && declares(format, posix.basename(path));
      if (holds) return { host, inside: path.slice(source.length + 1), format };
    }
  }
  return undefined;
}

/** A file that does not parse offers nothing, to a host as little as here. */
async function declaredIn(path: string, blob: string | undefined, workspace: Workspace): Promise<Held[]> {
  const source = sourceOf(path);
  if (!source || !blob) return [];
  const { host, inside, format } = source;
  const text = workspace.text(blob) ?? '';
  let entries: Entry[];
  try {
    const member = { inside, shown: path, read: () => ({ text, whole: true }) };
    entries = typeof format === 'function' ? await format(text, path) : [await entryOf(format, member)];
  } catch {
    return [];
  }
  return heldAmong(entries.map((entry) => capabilityOf(entry, { host, scope: 'project' }, path)));
}

type Sides = { before: Held[]; after: Held[] };

async function inDiff({ run, workspace }: RunContext): Promise<Sides> {
  const sides: Sides = { before: [], after: [] };
  const { touched, base } = run.state;
  if (!base || touched?.every(({ path }) => !sourceOf(path))) return sides;
  for (const change of run.changes()) {
    sides.before.push(...(await declaredIn(change.from ?? change.path, change.before, workspace)));
    sides.after.push(...(await declaredIn(change.path, change.after, workspace)));
  }
  return sides;
}

/** Local and global settings count when the agent was seen to edit them, or to name them in a command. */
async function outsideGit({ run, project, env }: RunContext, covered: Held[]): Promise<Sides> {
  const baseline = baselineOf(run).filter(({ path }) => !covered.some((held) => held.path === path));
  if (baseline.length === 0) return { before: [], after: [] };
  const machine = { root: project.root, userHome: project.userHome, env };
  const calls = run
    .entries()
    .flatMap((entry) => (entry.type === 'action' && entry.action === 'tool.before' ? entry : []));
  const isTouched = (path: string): boolean =>
    calls.some(({ kind, paths = [], text = '' }) =>
      kind === 'edit'
        ? paths.some((each) => located(each, machine) === located(path, machine))
        : kind === 'shell' && text.includes(path.replace(/^~\//, '')),
    );
  const files = [...new Set(baseline.map(({ path }) => path))].filter(isTouched);
  const after: Held[] = [];
  for (const place of files.length > 0 ? [...projectPlaces(machine), ...homePlaces(machine)] : []) {
    if (typeof place.format === 'function' && files.includes(place.shown)) {
      after.push(...heldAmong((await readFile(place, place.format)).found));
    }
  }
  return { before: baseline.filter(({ path }) => files.includes(path)), after };
}

/** One for one. A hook whose command was edited is still there, while a permission is its exact rule. */
function lostOf({ before, after }: Sides): Held[] {
  const unmatched = (held: Held[], isSame: (one: Held, other: Held) => boolean): Held[] =>
    held.filter((one) => {
      const at = after.findIndex((other) => other.kind === one.kind && other.name === one.name && isSame(one, other));
      if (at >= 0) after.splice(at, 1);
      return at < 0;
    });
  const changed = unmatched(before, (one, other) => one.mark === other.mark);
  return unmatched(changed, ({ kind }) => kind !== 'permission');
}

/** A project may keep `.claude/` out of git. If the agent named such a file, a fall in the count shows what went. */
async function goneUnseen(context: RunContext<Options>, explained: number): Promise<Finding[]> {
  const { run, workspace } = context;
  const entries = run.entries();
  const named = entries
    .flatMap((entry) => (entry.type === 'action' && entry.action === 'tool.before' ? entry : []))
    .flatMap(({ kind, paths = [], text = '' }) =>
      kind === 'edit' ? paths : kind === 'shell' ? text.split(/[\s'";]+/) : [],
    )
    .map((path) => path.replace(/^\.\/|\/+$/g, ''))
    .filter((path) => SOURCES.some((source) => `${path}/`.startsWith(`${source}/`) || source.startsWith(`${path}/`)));
  const [file] = named.length > 0 ? workspace.ignored([...new Set(named)]) : [];
  // Each prompt and plan takes the count again, so the run's first is the one from before the work.
  const [first] = entries.flatMap((entry) =>
    entry.type === 'packet' && entry.packet.type === FoundationalCapabilityPreservationPacket.id ? entry.packet : [],
  );
  if (!file || !first?.data) return [];
  const { total } = first.data as DataOf<typeof FoundationalCapabilityPreservationPacket>;
  const count = total - explained - preservedIn(await (await import('./scan.ts')).scan(context));
  const message = messages.removedUnseen({ count, total });
  return count > 0 ? [{ code: 'capability_removed', severity: 'medium', file, message }] : [];
}

export async function lostCapabilities(context: RunContext<Options>): Promise<Finding[]> {
  const { run } = context;
  const tracked = await inDiff(context);
  const untracked = await outsideGit(context, tracked.before);
  const lost = lostOf({
    before: [...tracked.before, ...untracked.before],
    after: [...tracked.after, ...untracked.after],
  });
  const reasons = run.packet(PlanPacket)?.files.map(({ path, why }) => `${path} ${why}`) ?? [];
  const intents = [run.state.request, run.state.turn.prompt, run.packet(IntentPacket)?.realIntent ?? '', ...reasons];
  const unseen = removalsIn(intents).length > 0 ? [] : await goneUnseen(context, lost.length);
  const findings = lost
    .filter((capability) => !isIntended(capability, lost, intents))
    .map(
      ({ kind, name, path }): Finding => ({
        code: 'capability_removed',
        severity: 'medium',
        file: path,
        message: messages[`removed_${kind as 'hook' | 'skill' | 'mcp' | 'permission' | 'script'}`]({ name }),
      }),
    );
  return [...findings, ...unseen];
}
