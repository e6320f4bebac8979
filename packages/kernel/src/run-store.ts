import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Caller, type RunState, statusEnvelope } from '@keelson/contracts/kernel';
import { actionKey, isInCall } from '@keelson/contracts/log';
import { KeelsonError } from '@keelson/protocol';
import { privateFolder, readVersioned, sha256, writeAtomically } from '@keelson/workspace';
import { acquire } from '@keelson/workspace/lock';
import { messages } from './messages.ts';
import { RunLog } from './run-log.ts';

const POINTER_VERSION = 1;
/** A project gathers sessions for ever, and only the latest can still be at work. */
const LIVE_SESSIONS = 24;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** The runs of one worktree, and which of them is each session's. */
export class RunStore {
  readonly #root: string;
  readonly #folder: string;
  readonly #now: () => number;
  readonly #logs = new Map<string, RunLog>();
  /** Set during `briefly`: the runs whose status is still to be written. */
  #moved: Set<RunLog> | undefined;

  constructor(root: string, profile: string, now: () => number) {
    this.#root = root;
    this.#folder = join(root, '.keelson', 'state', profile);
    this.#now = now;
  }

  /** Ids sort by the time that they were made. */
  newId(): string {
    const [day, time = ''] = new Date(this.#now())
      .toISOString()
      .replace(/[-:.Z]/g, '')
      .split('T');
    return `${day}-${time}-${Math.random().toString(36).slice(2, 6)}`;
  }

  ids(): string[] {
    const runs = join(this.#folder, 'runs');
    return namesIn(runs)
      .filter((id) => existsSync(join(runs, id, 'log.jsonl')))
      .sort()
      .reverse();
  }

  /** From the whole id, or the start or end of it. */
  resolve(part: string): string {
    if (/^[\w-]+$/.test(part) && existsSync(join(this.#folder, 'runs', part, 'log.jsonl'))) return part;
    const id = this.ids().find((candidate) => candidate.startsWith(part) || candidate.endsWith(part));
    if (!id || !part)
      throw new KeelsonError(messages.noSuchRun({ id: part, latest: this.ids()[0] ?? messages.noRunsYet() }));
    return id;
  }

  log(id: string): RunLog {
    const log = this.#logs.get(id) ?? new RunLog(join(this.#folder, 'runs', id), this.#now);
    if (!this.#logs.has(id)) {
      this.#logs.set(id, log);
      log.watch((entries) => {
        const moved = entries.some(({ type }) => type !== 'stage.entered' && /^(stage|run)\./.test(type));
        if (moved && this.#moved) this.#moved.add(log);
        else if (moved) this.#writeStatus(log);
      });
    }
    return log;
  }

  /** For work that passes several stages in a moment: the status is written once, as it ends. */
  async briefly<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#moved) return work();
    const moved = new Set<RunLog>();
    this.#moved = moved;
    try {
      return await work();
    } finally {
      this.#moved = undefined;
      for (const log of moved) this.#writeStatus(log);
    }
  }

  runOf(host: string, session: string): string | undefined {
    return readVersioned<{ run: string }>(this.#pointer(host, session), POINTER_VERSION)?.run;
  }

  assign(host: string, session: string, run: string): void {
    writeAtomically(this.#pointer(host, session), JSON.stringify({ v: POINTER_VERSION, run }));
  }

  /** Lets one process at a time give a session its next run. */
  async withSession<Result>(host: string, session: string, work: () => Promise<Result>): Promise<Result> {
    privateFolder(this.#root, 'state');
    const lock = await acquire(`${this.#pointer(host, session)}.lock`);
    try {
      return await work();
    } finally {
      lock.release();
    }
  }

  /** Each session's present run, newest first. */
  sessionStates(): RunState[] {
    const sessions = join(this.#folder, 'sessions');
    return namesIn(sessions)
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => readVersioned<{ run: string }>(join(sessions, name), POINTER_VERSION)?.run ?? [])
      .sort()
      .reverse()
      .slice(0, LIVE_SESSIONS)
      .flatMap((id) => this.log(id).state ?? []);
  }

  /** A caller that names its session gets that session's run or none: never another's. */
  runOfCaller(caller: Caller | undefined): string | undefined {
    if (caller && 'session' in caller) return this.runOf(caller.host, caller.session);
    const states = this.sessionStates();
    const calling = caller && this.callingRun(caller);
    if (calling) return calling;
    const open = states.filter(({ closed }) => !closed).map(({ id }) => id);
    if (open.length > 1) throw new KeelsonError(messages.severalRuns({ ids: open.slice(0, 5).join(', ') }));
    return open[0] ?? states[0]?.id;
  }

  /** The run whose agent has made this call. With no call named, the host's session that last began one. */
  callingRun(caller: Caller): string | undefined {
    if ('session' in caller) return this.runOf(caller.host, caller.session);
    const known = caller.perhaps && this.runOf(caller.host, caller.perhaps);
    if (known) return known;
    const key = caller.call && actionKey('tool.before', caller.call);
    const isCalling = (state: RunState): boolean =>
      key ? state.recent.some((action) => action.key === key) : state.host === caller.host && isInCall(state);
    const heardAt = ({ id }: RunState): number => statSync(this.log(id).file).mtimeMs;
    return this.sessionStates()
      .filter(isCalling)
      .sort((one, other) => heardAt(other) - heardAt(one))[0]?.id;
  }

  /** A command that comes from a governed session's shell is the agent's, however it was started. */
  refuseAgent(name: string, caller: Caller | undefined): void {
    if (caller && this.callingRun(caller)) throw new KeelsonError(messages.userOnly({ name }));
  }

  #writeStatus({ state, folder }: RunLog): void {
    if (!state) return;
    const envelope = `${JSON.stringify(statusEnvelope(state), null, 2)}\n`;
    for (const file of [join(folder, 'status.json'), join(this.#folder, 'active-run.json')]) {
      writeAtomically(file, envelope);
    }
  }

  #pointer(host: string, session: string): string {
    return join(this.#folder, 'sessions', `${sha256(`${host}\0${session}`).slice(0, 24)}.json`);
  }
}
