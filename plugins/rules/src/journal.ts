// What each session did with the rules. It is only ever appended to, so hooks and the MCP server need no lock.
import { appendFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunState } from '@keelson/contracts/kernel';
import { privateFolder, readText, sha256 } from '@keelson/workspace';
import type { Told } from './briefing.ts';

const VERSION = 1;

export type Use =
  /** `agent` is a subagent, whose context is its own. `partly`: it got the beginning, or only the name. */
  | { type: 'loaded'; id: string; hash: string; tokens: number; agent?: string; partly?: boolean }
  | { type: 'referred'; id: string; constraints: string[]; reason?: string }
  | { type: 'violated'; id: string; run: string }
  | { type: 'submitted'; summary: string }
  | { type: 'rejected'; reason?: string }
  /** The agent may have lost what it was sent. */
  | { type: 'compacted' }
  /** A client without hooks began a session. */
  | { type: 'began' };

type Loaded = Extract<Use, { type: 'loaded' }>;

const folderIn = (root: string): string => join(root, '.keelson', 'state', 'rules', 'sessions');

function usesIn(file: string): Use[] {
  return (readText(file) ?? '').split('\n').flatMap((line) => {
    try {
      const use = JSON.parse(line);
      return use.v === VERSION ? use : [];
    } catch {
      // The last line, or one that a crash tore.
      return [];
    }
  });
}

/** For each session, all that it did. */
export function everyJournal(root: string): Use[][] {
  const folder = folderIn(root);
  return existsSync(folder) ? readdirSync(folder).map((name) => usesIn(join(folder, name))) : [];
}

export class Journal {
  readonly #root: string;
  readonly #file: string;
  readonly session: string;

  /** Callers that belong to no run share one journal. */
  constructor(root: string, run?: Pick<RunState, 'host' | 'session'>) {
    this.#root = root;
    this.session = sha256(run ? `${run.host} ${run.session}` : '').slice(0, 24);
    this.#file = join(folderIn(root), `${this.session}.jsonl`);
  }

  add(...uses: Use[]): void {
    if (uses.length === 0) return;
    privateFolder(this.#root, 'state');
    mkdirSync(dirname(this.#file), { recursive: true });
    const at = new Date().toISOString();
    // Each begins with its line break, so that a torn line spoils no other.
    appendFileSync(this.#file, uses.map((use) => `\n${JSON.stringify({ v: VERSION, at, ...use })}`).join(''));
  }

  addTold(told: Told[], agent?: string): void {
    this.add(
      ...told.map(
        ({ resource: { id, hash }, tokens, partly }): Use => ({ type: 'loaded', id, hash, tokens, partly, agent }),
      ),
    );
  }

  /** `held`: what the agent has been sent since it last lost its context. `ever`: in the whole session. */
  recall(): { ever: Loaded[]; held: Loaded[]; compacted: boolean } {
    const all = usesIn(this.#file);
    const uses = all.slice(all.findLastIndex(({ type }) => type === 'began') + 1);
    const compaction = uses.findLastIndex(({ type }) => type === 'compacted');
    const loadedIn = (part: Use[]): Loaded[] => part.filter((use) => use.type === 'loaded');
    return { ever: loadedIn(uses), held: loadedIn(uses.slice(compaction + 1)), compacted: compaction >= 0 };
  }
}
