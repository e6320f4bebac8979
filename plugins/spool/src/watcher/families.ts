// The processes that the spool has started. They are kept on disk, so that the next watcher can end them.
import { uptime } from 'node:os';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import { type Identity, identityOf, processes } from '@keelson/workspace/processes';
import { inState, STATE_VERSION } from '../places.ts';
import { redactStreams } from '../results.ts';
import { endFamily, familyOf } from '../system/processes.ts';

type Leader = Identity & { job: string };

/** Start times count from the boot, so a record from an earlier one could name a stranger. */
const bootedAt = (): number => Date.now() / 1000 - uptime();
const SAME_BOOT_SECONDS = 30;

export class Families {
  readonly #root: string;
  readonly #file: string;
  #leaders: Leader[];

  constructor(root: string) {
    this.#root = root;
    this.#file = inState(root, 'families.json');
    const kept = readVersioned<{ boot: number; leaders: Leader[] }>(this.#file, STATE_VERSION);
    this.#leaders = kept && Math.abs(kept.boot - bootedAt()) < SAME_BOOT_SECONDS ? kept.leaders : [];
  }

  add(job: string, pid: number): Identity {
    const leader = { job, ...identityOf(pid) };
    this.#keep([...this.#leaders, leader]);
    return leader;
  }

  /** The living processes of each job, which may have ended itself and left a server behind. */
  living(): { job: string; pid: number }[] {
    if (this.#leaders.length === 0) return [];
    const all = processes();
    const families = this.#leaders.map((leader) => ({ leader, members: familyOf(leader, all) }));
    this.#keep(families.flatMap(({ leader, members }) => (members.length > 0 ? leader : [])));
    return families.flatMap(({ leader: { job }, members }) => members.map(({ pid }) => ({ job, pid })));
  }

  end(job: string): void {
    for (const leader of this.#leaders) if (leader.job === job) endFamily(leader);
  }

  endAll(): void {
    for (const job of new Set(this.living().map(({ job }) => job))) this.end(job);
    this.#keep([]);
  }

  #keep(leaders: Leader[]): void {
    for (const { job } of this.#leaders) if (!leaders.some((each) => each.job === job)) redactStreams(this.#root, job);
    this.#leaders = leaders;
    writeAtomically(this.#file, JSON.stringify({ v: STATE_VERSION, boot: bootedAt(), leaders }));
  }
}
