// What recent commits said and which files they changed. Nothing is used that HEAD does not descend from.
import { isKeelsonError } from '@keelson/protocol';
import { tokenize } from '@keelson/search';
import { fileKind, readVersioned, type Workspace } from '@keelson/workspace';
import { storePath, VERSION } from '../store/place.ts';
import { HISTORY, saveJson } from '../store/store.ts';

/** Columns, newest commit first: they load faster than rows would. */
export interface History {
  head?: string;
  ids: string[];
  /** The distinct terms of each subject, and the further ones of each body, with a space before and after each. */
  subjects: string[];
  bodies: string[];
  /** Places in `paths`. */
  files: number[][];
  /** How much a commit says of each of its files: the less, the more code it changed. */
  shares: number[];
  paths: string[];
  /** For each of `paths`, its shares added up: all, and with older ones fading slowly or quickly. */
  activity: Record<keyof typeof HALF_LIVES, number[]>;
}

interface Commit {
  subject: string;
  body: string;
  paths: string[];
}

/** In commits: a project's own pace is a better clock than the calendar. */
const HALF_LIVES = { all: Number.POSITIVE_INFINITY, churn: 400, recent: 15 };
const MAX_COMMITS = 3_000;
/** A commit that changes more says nothing about any one file. */
const MAX_FILES = 60;
const BODY_TERMS = 24;
const TRAILER = /^[\w-]+-by:.*|<!--[\s\S]*?-->|https?:\S+/gim;
/** A partial clone must not go to the network for what it lacks. */
const OFFLINE = { env: { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' } };

export const fade = (age: number, halfLife: number): number => 2 ** (-age / halfLife);
const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Adds what every query would otherwise have to work out. */
function weighed(history: Omit<History, 'shares' | 'activity'>): History {
  const { files, paths } = history;
  const isCode = paths.map((path) => fileKind(path) === 'code');
  const shares = files.map((own) =>
    rounded(1 / Math.sqrt(own.filter((place) => isCode[place]).length || own.length || 1)),
  );
  const sums = (halfLife: number): number[] => {
    const sum = paths.map(() => 0);
    files.forEach((own, age) => {
      const part = (shares[age] as number) * fade(age, halfLife);
      for (const place of own) (sum[place] as number) += part;
    });
    return sum.map(rounded);
  };
  const { all, churn, recent } = HALF_LIVES;
  return { ...history, shares, activity: { all: sums(all), churn: sums(churn), recent: sums(recent) } };
}

export const NO_HISTORY = weighed({ ids: [], subjects: [], bodies: [], files: [], paths: [] });

export function storedHistory(project: string): History {
  const stored = readVersioned<History>(storePath(project, HISTORY), VERSION);
  return stored?.activity ? stored : NO_HISTORY;
}

async function readCommits(workspace: Workspace, ids: string[]): Promise<Map<string, Commit>> {
  if (ids.length === 0) return new Map();
  const how = ['--stdin', '-r', '-z', '--root', '--always', '--name-only', '--no-renames', '--format=%x01%H%n%s%n%b'];
  const output = await workspace.gitAsync(['diff-tree', ...how], { ...OFFLINE, input: `${ids.join('\n')}\n` });
  const commits = new Map<string, Commit>();
  for (const entry of output.toString().split('\x01')) {
    const [message = '', ...listed] = entry.split('\0');
    const [id = '', title = '', ...lines] = message.split('\n');
    const subject = new Set(tokenize(title));
    const body = new Set(
      tokenize(lines.join('\n').replace(TRAILER, '').slice(0, 600)).filter((term) => !subject.has(term)),
    );
    const paths = listed.map((path) => path.replace(/^\n/, '')).filter(Boolean);
    const spaced = (terms: string[]): string => ` ${terms.join(' ')} `;
    commits.set(id, {
      subject: spaced([...subject]),
      body: spaced([...body].slice(0, BODY_TERMS)),
      paths: paths.length > MAX_FILES ? [] : paths,
    });
  }
  return commits;
}

async function historyAt(workspace: Workspace, head: string, known: History): Promise<History> {
  const listing = await workspace.gitAsync(['rev-list', '--no-merges', `--max-count=${MAX_COMMITS}`, head], OFFLINE);
  const ids = listing.toString().split('\n').filter(Boolean);
  const places = new Map(known.ids.map((id, at) => [id, at]));
  const read = await readCommits(
    workspace,
    ids.filter((id) => !places.has(id)),
  );
  const commits = ids.map((id): Commit => {
    const at = places.get(id) ?? -1;
    const paths = known.files[at]?.map((file) => known.paths[file] as string) ?? [];
    return read.get(id) ?? { subject: known.subjects[at] ?? '', body: known.bodies[at] ?? '', paths };
  });
  const numbers = new Map<string, number>();
  const numberOf = (path: string): number => numbers.get(path) ?? numbers.set(path, numbers.size).size - 1;
  const files = commits.map(({ paths }) => paths.map(numberOf));
  const [subjects, bodies] = [commits.map(({ subject }) => subject), commits.map(({ body }) => body)];
  return weighed({ head, ids, subjects, bodies, files, paths: [...numbers.keys()] });
}

/** Reads only the commits that it has not seen. */
export async function updateHistory(workspace: Workspace, head: string | undefined, known: History): Promise<History> {
  if (known.head === head) return known;
  let history = { ...NO_HISTORY, head };
  try {
    if (head) history = { ...(await historyAt(workspace, head, known)), head };
  } catch (error) {
    // A clone without old trees has no history to learn from, and the graph does without.
    if (!isKeelsonError(error)) throw error;
  }
  saveJson(workspace.project, HISTORY, history);
  return history;
}
