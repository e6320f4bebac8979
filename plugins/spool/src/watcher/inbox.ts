// The inputs that wait, and which of them are whole.
import { lstatSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { realPath } from '@keelson/workspace';
import { orNothing } from '@keelson/workspace/processes';
import { spoolFolder } from '../places.ts';
import { beingWritten } from '../system/holders.ts';

export interface Input {
  id: string;
  /** The name of its folder, in lower case: a language or a verb. */
  kind: string;
  file: string;
  size: number;
  changedAt: number;
}

/** The names under which editors and downloads keep a file until it is whole. */
const TEMPORARY = /^[.#]|~$|\.(tmp|temp|part|partial|swp|swx|crdownload)(\.|$)/i;
/** An empty file may have been made a moment before its content. */
const EMPTY_FACTOR = 4;

const byId = new Intl.Collator('en', { numeric: true }).compare;

export function inputsIn(root: string): Input[] {
  const inbox = join(root, spoolFolder(root), 'in');
  const namesIn = (folder: string): string[] =>
    orNothing(() => readdirSync(folder))?.filter((name) => !TEMPORARY.test(name)) ?? [];
  const inputOf = (kind: string, file: string): Input | [] => {
    const found = orNothing(() => lstatSync(file));
    return found?.isFile() ? { id: parse(file).name, kind, file, size: found.size, changedAt: found.ctimeMs } : [];
  };
  return namesIn(inbox)
    .flatMap((name) => {
      const inside = namesIn(join(inbox, name));
      // A file with no folder is an input too, so that it gets an error and is not waited for in vain.
      return inside.length > 0
        ? inside.flatMap((file) => inputOf(name.toLowerCase(), join(inbox, name, file)))
        : inputOf('', join(inbox, name));
    })
    .sort((a, b) => byId(a.id, b.id));
}

/** An input is whole once it has stayed the same for a while, and no process has it open for writing. */
export class Inbox {
  readonly #root: string;
  readonly #settleMs: number;
  #seen = new Map<string, { state: string; since: number; whole?: boolean }>();

  constructor(root: string, settleMs: number) {
    this.#root = root;
    this.#settleMs = settleMs;
  }

  get isEmpty(): boolean {
    return this.#seen.size === 0;
  }

  whole(): Input[] {
    const [inputs, now] = [inputsIn(this.#root), performance.now()];
    const earlier = this.#seen;
    this.#seen = new Map();
    const settled = new Map<string, { since: number; whole?: boolean }>();
    for (const { file, size, changedAt } of inputs) {
      const [state, before] = [`${size} ${changedAt}`, earlier.get(file)];
      const seen = before?.state === state ? before : { state, since: now };
      this.#seen.set(file, seen);
      const isQuiet = now - seen.since >= this.#settleMs * (size === 0 ? EMPTY_FACTOR : 1);
      if (isQuiet && !seen.whole) settled.set(realPath(file), seen);
    }
    const open = settled.size > 0 ? beingWritten([...settled.keys()]) : undefined;
    for (const [file, seen] of settled) Object.assign(seen, open?.has(file) ? { since: now } : { whole: true });
    return inputs.filter(({ file }) => this.#seen.get(file)?.whole);
  }
}
