// Whether a request gives an agent nothing to hold on to. Words alone cannot say that it is vague: "make it async" is not.
import { posix } from 'node:path';
import { heardOfOpenWork } from '@keelson/contracts/plan';
import type { RunContext } from '@keelson/plugin-kit';
import { isGoAhead } from './classify.ts';
import { parse } from './clauses.ts';
import { namesBlemish } from './kind-of-work.ts';
import type { Request } from './request.ts';

const LONGEST = 80;
/** A number, a quotation, a path or a name given with `@`. */
const PARTICULAR = /[\d"“「/@]/;

/** "Fix it" is a go-ahead only in a conversation. */
async function opensWithGoAhead(prompt: string, mends: boolean): Promise<boolean> {
  const [first = '', second = ''] = prompt.trim().split(/[\s,]+/);
  return isGoAhead(await parse(first)) || (!mends && isGoAhead(await parse(`${first} ${second}`)));
}

/**
 * The topics of a request that opens a session in a few words, and names no file of the project, no code and no way
 * to tell that it is done. Undefined for any other.
 */
export async function unanchoredTopics(
  { criteria, classification: { path, asks, namesCode } }: Request,
  { run, workspace }: RunContext,
): Promise<string[] | undefined> {
  const { previous, turn, kind } = run.state;
  const { prompt } = turn;
  if (previous || turn.number !== 1 || kind !== 'session' || path !== 'standard_path') return undefined;
  if (criteria.length > 0 || prompt.length > LONGEST || PARTICULAR.test(prompt) || namesCode) return undefined;
  // "Carry on" orders nothing new, and "do the next one" means the work that the agent has just heard of.
  if (namesBlemish(prompt) || heardOfOpenWork(run) || (await opensWithGoAhead(prompt, asks === 'fix')))
    return undefined;

  const topics = (await import('@keelson/search')).topicsOf(prompt);
  // A fix or an addition says what it is about, even in words that no file has.
  if (asks && asks !== 'refactor' && topics.length > 0) return undefined;
  const words = new Set(prompt.toLowerCase().match(/[a-z]{3,}/g));
  const files = workspace.repository && words.size > 0 ? workspace.git(['ls-files', '-z']).toString().split('\0') : [];
  return files.some((file) => words.has(posix.parse(file).name.toLowerCase())) ? undefined : topics;
}
