// Retrieval cases, and the signals that the graph gives for each at its base commit.
// A case has `base_commit`, `gold_files`, and `issue` or `query_no_scope`. One that names a `repo` is looked for under
// that name in the folder of clones; any other under the name in its file's, as `hono` in `commits-hono.jsonl`.
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import internals from './graph-internals.mjs';

const { closeStore, gather, openStore, questionOf, storedHistory, textSignals, tokenize, withCurrent, Workspace } =
  internals;
const STORE = '.keelson/cache/graph-v2';
const FIRST = 5;

/** Moves one checkout to the case's commit, and keeps the graph as it is there. Packs never change, so links will do. */
async function keepGraph(name, commit, clones, work, kept) {
  const checkout = join(work, name);
  const git = (...args) => execFileSync('git', args, { stdio: 'pipe' });
  if (!existsSync(checkout)) git('clone', '--shared', '--no-checkout', resolve(clones, name), checkout);
  git('-C', checkout, 'checkout', '--force', '--detach', commit);
  await withCurrent(new Workspace(checkout), {}, () => undefined);
  const draft = `${kept}-${process.pid}`;
  mkdirSync(join(draft, STORE), { recursive: true });
  const { sources, links } = JSON.parse(readFileSync(join(checkout, STORE, 'manifest.json'), 'utf8'));
  for (const file of readdirSync(join(checkout, STORE))) {
    if (file.endsWith('.json') || [...sources, ...links].includes(file))
      linkSync(join(checkout, STORE, file), join(draft, STORE, file));
  }
  renameSync(draft, kept);
}

/** Plain BM25 over the text of every file that `counts`. */
function plainRanking({ sources }, query, counts) {
  const terms = new Map(tokenize(query).map((term) => [term, 1]));
  const { text } = textSignals(sources, { terms, pairs: new Map() }).signals;
  const files = [...sources.numbers].filter(([, number]) => text[number] > 0 && counts(sources.briefs[number]));
  return files
    .sort((a, b) => text[b[1]] - text[a[1]])
    .slice(0, FIRST)
    .map(([file]) => file);
}

/** Every other case is held back from fitting. */
export async function casesOf(file, clones, work) {
  const rows = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
  const cases = [];
  // Issues that are near in number are near in time, and the checkout then moves little.
  const inOrder = [...rows.entries()].sort(([, a], [, b]) =>
    (a.id ?? '').localeCompare(b.id ?? '', 'en', { numeric: true }),
  );
  for (const [at, { repo, base_commit, gold_files: gold, issue, query_no_scope }] of inOrder) {
    const name = repo ? basename(repo) : basename(file, '.jsonl').replace(/^commits-/, '');
    const kept = resolve(work, 'graphs', `${name}-${base_commit}`);
    mkdirSync(dirname(kept), { recursive: true });
    if (!existsSync(kept)) await keepGraph(name, base_commit, clones, resolve(work), kept);
    const [store, query] = [openStore(kept), issue ?? query_no_scope];
    const { candidates } = gather(store, storedHistory(kept), questionOf(query));
    const finds = (counts) => plainRanking(store, query, counts).some((path) => gold.includes(path));
    const plain = { all: finds(() => true), code: finds(([, kind, language]) => kind === 'code' && language) };
    closeStore(store);
    cases.push({ query, gold, candidates, plain, heldBack: at % 2 === 1 });
  }
  return cases;
}

/** Whether a changed file is among the first five under these weights, by signal. */
export function isFound({ gold, candidates }, weights) {
  const scoreOf = ({ signals }) =>
    Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * signals[name], 0);
  const ranked = candidates.map((each) => [each.file, scoreOf(each)]).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, FIRST).some(([file]) => gold.includes(file));
}

export const share = (cases, holds) => `${((100 * cases.filter(holds).length) / cases.length).toFixed(0)}%`;
