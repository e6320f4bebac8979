// How often a file that a change touched is among the first five, beside plain BM25 over the same files.
// node retrieval.mjs CASES.jsonl CLONES
// A case has `base_commit`, `gold_files`, and `issue` or `query_no_scope`. CLONES is a clone, or for cases that name a
// `repo`, a folder of clones by name. The clones are only read.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import internals from './internals.mjs';

const { refresh, scoresOf, search, tokenize, Workspace } = internals;
const [casesFile, clones] = process.argv.slice(2);
if (!clones) throw new Error('Usage: node retrieval.mjs CASES.jsonl CLONES');

const FIRST = 5;
const scratch = mkdtempSync(join(tmpdir(), 'graph-bench-'));
const git = (...args) => execFileSync('git', args, { cwd: scratch, stdio: 'pipe' });
const hits = { graph: 0, bm25: 0 };
const cases = readFileSync(casesFile, 'utf8').trim().split('\n').map(JSON.parse);
const cloned = new Set();

try {
  for (const { repo, base_commit, gold_files, issue, query_no_scope } of cases) {
    const name = basename(repo ?? 'project');
    if (!cloned.has(name)) git('clone', '--shared', '--no-checkout', resolve(clones, repo ? name : ''), name);
    cloned.add(name);
    git('-C', name, 'checkout', '--force', '--detach', base_commit);
    const { sources } = await refresh(new Workspace(join(scratch, name)));
    const query = issue ?? query_no_scope;
    const read = sources.filter(({ words }) => words);
    const texts = read.map(({ words }) => words);
    const plain = scoresOf(texts, [...new Set(tokenize(query))]).map((score, at) => ({ score, file: read[at].path }));
    const found = { graph: search(sources, query, FIRST), bm25: plain.sort((a, b) => b.score - a.score) };
    for (const [method, files] of Object.entries(found)) {
      if (files.slice(0, FIRST).some(({ file }) => gold_files.includes(file))) hits[method]++;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
for (const [method, count] of Object.entries(hits)) {
  console.log(`${method}: ${count} of ${cases.length} (${((100 * count) / cases.length).toFixed(0)}%)`);
}
