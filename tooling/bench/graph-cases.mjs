// Retrieval cases, and the signals that the graph gives for each at its base commit.
// A case has `base_commit`, `gold_files`, and `issue` or `query_no_scope`. One that names a `repo` is looked for under
// that name in the folder of clones; any other under the name in its file's, as `hono` in `commits-hono.jsonl`.
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import internals from './graph-internals.mjs';

const { BUILT_IN, MAX_FILE_BYTES, Workspace, membership, readSource, relink, updateHistory } = internals;
const { closeStore, emptyStore, openStore, saveStore, storedHistory, storePath } = internals;
const { gather, questionOf, textSignals, tokenize } = internals;
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const FIRST = 5;

/**
 * Moves a project's graph from the last case's commit to this one's, and keeps it as it is there. The changed files come
 * straight from git's objects, since a checkout would take most of the time. Packs never change, so links will do.
 */
async function keepGraph(name, commit, clones, work, kept) {
  const root = join(work, name);
  const git = (args, input) => execFileSync('git', ['-C', root, ...args], { input, maxBuffer: 2 ** 31 });
  if (!existsSync(root)) execFileSync('git', ['clone', '-q', '--shared', '--no-checkout', resolve(clones, name), root]);
  const [history, opened] = [storedHistory(root), openStore(root)];
  const before = opened ?? emptyStore();
  const fields = git(['diff-tree', '-r', '-z', '--no-renames', opened ? history.head : EMPTY_TREE, commit])
    .toString()
    .split('\0');
  const belongs = await membership(root, []);
  const changes = fields.flatMap((path, at) => {
    const [, mode, , blob] = at % 2 === 1 && belongs(path) ? fields[at - 1].split(' ') : [];
    return mode ? { path, blob: mode.startsWith('100') ? blob : undefined } : [];
  });
  const due = changes.filter(({ blob }) => blob);
  const contents = git(['cat-file', '--batch=%(objectsize)'], due.map(({ blob }) => `${blob}\n`).join(''));
  const rows = [];
  for (let at = 0; rows.length < due.length; ) {
    const start = contents.indexOf('\n', at) + 1;
    const [{ path, blob }, size] = [due[rows.length], Number(contents.toString('latin1', at, start))];
    rows.push(
      await readSource(path, blob, size > MAX_FILE_BYTES ? 'huge' : contents.subarray(start, start + size), BUILT_IN),
    );
    at = start + size + 1;
  }
  const [changed, gone] = [changes, changes.filter(({ blob }) => !blob)].map((list) => list.map(({ path }) => path));
  await updateHistory(new Workspace(root), commit, history);
  saveStore(root, relink(before, before.sources.with(rows, gone), changed, BUILT_IN), opened);
  closeStore(opened);

  const draft = `${kept}-${process.pid}`;
  mkdirSync(storePath(draft), { recursive: true });
  const { sources, links } = JSON.parse(readFileSync(storePath(root, 'manifest.json'), 'utf8'));
  for (const file of ['manifest.json', 'history.json', ...sources, ...links])
    linkSync(storePath(root, file), storePath(draft, file));
  renameSync(draft, kept);
}

/** Plain BM25 over the text of every file that `counts`. */
function plainRanking({ sources }, query, counts) {
  const terms = new Map(tokenize(query).map((term) => [term, 1]));
  const { text } = textSignals(sources, { terms, pairs: new Map() }).signals;
  const files = [...sources.numbers].filter(([, number]) => text.of(number) > 0 && counts(sources.briefs[number]));
  return files
    .sort((a, b) => text.of(b[1]) - text.of(a[1]))
    .slice(0, FIRST)
    .map(([file]) => file);
}

/** Gives the folder of each case's graph, making those that are missing. */
async function graphsOf(file, clones, work) {
  const rows = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  // Issues that are near in number are near in time, and the graph then moves little.
  rows.sort((a, b) => (a.id ?? '').localeCompare(b.id ?? '', 'en', { numeric: true }));
  const graphs = [];
  for (const { repo, base_commit, gold_files, issue, query_no_scope } of rows) {
    const name = repo ? basename(repo) : basename(file, '.jsonl').replace(/^commits-/, '');
    const kept = resolve(work, 'graphs', `${name}-${base_commit}`);
    if (!existsSync(kept)) await keepGraph(name, base_commit, clones, resolve(work), kept);
    graphs.push({ kept, query: issue ?? query_no_scope, gold: gold_files });
  }
  return graphs;
}

export async function casesOf(file, clones, work) {
  return (await graphsOf(file, clones, work)).map(({ kept, query, gold }) => {
    const store = openStore(kept);
    const { candidates } = gather(store, storedHistory(kept), questionOf(query));
    const finds = (counts) => plainRanking(store, query, counts).some((path) => gold.includes(path));
    const plain = { all: finds(() => true), code: finds(([, kind, language]) => kind === 'code' && language) };
    closeStore(store);
    return { query, gold, candidates, plain };
  });
}

/** Whether a changed file is among the first five under these weights, by signal. */
export function isFound({ gold, candidates }, weights) {
  const scoreOf = ({ signals }) =>
    Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * signals[name], 0);
  const ranked = candidates.map((each) => [each.file, scoreOf(each)]).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, FIRST).some(([file]) => gold.includes(file));
}

export const share = (cases, holds) => `${((100 * cases.filter(holds).length) / cases.length).toFixed(0)}%`;
