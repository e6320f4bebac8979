// The watcher's loop.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { causeOf, KeelsonError, textOf } from '@keelson/plugin-kit';
import { requireInside, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import { identityOf, orNothing } from '@keelson/workspace/processes';
import { Browser } from '../jobs/browser.ts';
import { Gatekeeper } from '../jobs/gatekeeper.ts';
import type { Spool } from '../jobs/job.ts';
import { LANGUAGES, languageOf } from '../jobs/languages.ts';
import { perform } from '../jobs/perform.ts';
import { BROWSER_VERBS, VERBS } from '../jobs/verbs.ts';
import { messages } from '../messages.ts';
import type { Spooling } from '../options.ts';
import { heartbeatFile, inState, recordedWatcher, STATE_VERSION, spoolFolder } from '../places.ts';
import { claim, recover } from './claims.ts';
import { Families } from './families.ts';
import { Inbox, type Input } from './inbox.ts';
import { alone, endWatcher, isWatching } from './tenure.ts';

const BEAT_MS = 2_000;
const [BUSY_POLL_MS, IDLE_POLL_MS, IDLE_AFTER_MS] = [40, 300, 60_000];
const KEPT_MS = 24 * 60 * 60_000;
/** Verbs are light, and must get through while every slot is taken. */
const VERB_SLOTS = 32;

const laneOf = (kind: string): 'code' | 'browser' | 'verb' =>
  languageOf(kind) ? 'code' : BROWSER_VERBS.includes(kind) ? 'browser' : 'verb';

function beat(root: string): void {
  const folder = join(root, spoolFolder(root));
  for (const kind of [...Object.keys(LANGUAGES), ...Object.keys(VERBS)])
    mkdirSync(join(folder, 'in', kind), { recursive: true });
  mkdirSync(join(folder, 'out'), { recursive: true });
  orNothing(() => writeFileSync(join(folder, '.gitignore'), '*\n', { flag: 'wx' }));
  writeAtomically(heartbeatFile(root), `${Date.now()}\n`);
}

/** Results that git tracks are somebody's on purpose. */
function removeOld(root: string, tracked: Set<string>): void {
  for (const folder of [join(root, spoolFolder(root), 'out'), inState(root, 'results'), inState(root, 'owners')]) {
    for (const file of orNothing(() => readdirSync(folder))?.map((name) => join(folder, name)) ?? []) {
      if (!tracked.has(file)) orNothing(() => Date.now() - statSync(file).mtimeMs > KEPT_MS && rmSync(file));
    }
  }
}

function trackedFiles({ workspace, project: { root } }: Spooling): Set<string> {
  const listed = workspace
    .git(['ls-files', '-z', '--', spoolFolder(root)])
    .toString()
    .split('\0');
  return new Set(listed.filter(Boolean).map((path) => join(root, path)));
}

/** The watcher takes, writes and removes files all through its folder. */
function refuseLinksOut(folder: string): void {
  requireInside(folder);
  for (const entry of orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    if (entry.isDirectory()) refuseLinksOut(join(folder, entry.name));
    else if (entry.isSymbolicLink()) requireInside(join(folder, entry.name));
  }
}

async function takeOver(context: Spooling): Promise<string> {
  const { root } = context.project;
  if (isWatching(root)) throw new KeelsonError(messages.alreadyRuns({ pid: recordedWatcher(root)?.pid ?? 0 }));
  refuseLinksOut(join(root, spoolFolder(root)));
  await endWatcher(root);
  recover(root);
  rmSync(inState(root, 'watcher.json'), { force: true });
  const watcher = { ...identityOf(process.pid), folder: spoolFolder(root), token: uniqueSuffix() };
  removeOld(root, trackedFiles(context));
  beat(root);
  writeAtomically(inState(root, 'watcher.json'), JSON.stringify({ v: STATE_VERSION, ...watcher }));
  return watcher.token;
}

export async function serve(context: Spooling): Promise<{ summary: string }> {
  const { project, options, progress } = context;
  const { root } = project;
  const token = await alone(root, () => takeOver(context));
  const families = new Families(root);
  const spool: Spool = {
    context,
    token,
    families,
    jobs: new Map(),
    browser: new Browser(),
    gatekeeper: new Gatekeeper(context),
  };
  const slots = { code: options.slots, browser: 1, verb: VERB_SLOTS };
  const inbox = new Inbox(root, options.settleMs);
  const working = new Set<Promise<unknown>>();
  const passedOver = new Set<string>();
  const isOurs = (): boolean => recordedWatcher(root)?.token === token;

  const hasRoom = ({ id, kind }: Input): boolean =>
    !spool.jobs.has(id) &&
    [...spool.jobs.values()].filter((job) => laneOf(job.kind) === laneOf(kind)).length < slots[laneOf(kind)];
  const admit = (inputs: Input[]): void => {
    // A job that came with a clone or a pull is a stranger's code. Empty code is a file that an editor has just made.
    const due = inputs.filter(
      (input) =>
        !passedOver.has(`${input.file} ${input.changedAt}`) && (input.size > 0 || laneOf(input.kind) !== 'code'),
    );
    const tracked = due.some(hasRoom) ? trackedFiles(context) : undefined;
    for (const input of due) {
      if (tracked?.has(input.file)) {
        passedOver.add(`${input.file} ${input.changedAt}`);
        progress(textOf(messages.tracked({ file: input.file })));
      } else if (hasRoom(input)) {
        const claimed = claim(root, input);
        const work: Promise<unknown> | undefined =
          claimed &&
          perform(claimed, spool)
            .catch((error) => progress(causeOf(error)))
            .finally(() => work && working.delete(work));
        if (work) working.add(work);
      }
    }
  };

  progress(textOf(messages.howToUse({ folder: spoolFolder(root) })));
  let [lastBeat, lastWork] = [Date.now(), Date.now()];
  while (!context.signal.aborted && isOurs()) {
    try {
      if (Math.abs(Date.now() - lastBeat) >= BEAT_MS) {
        lastBeat = Date.now();
        beat(root);
        families.living();
      }
      admit(inbox.whole());
    } catch (error) {
      progress(causeOf(error));
      await setTimeout(BEAT_MS);
    }
    if (!inbox.isEmpty || working.size > 0) lastWork = Date.now();
    await setTimeout(Date.now() - lastWork < IDLE_AFTER_MS ? BUSY_POLL_MS : IDLE_POLL_MS);
  }

  for (const job of spool.jobs.values()) job.end('interrupted');
  await Promise.all([...working, spool.browser.close()]);
  families.endAll();
  if (isOurs()) for (const file of [heartbeatFile(root), inState(root, 'watcher.json')]) rmSync(file, { force: true });
  return { summary: textOf(messages.stopped()) };
}
