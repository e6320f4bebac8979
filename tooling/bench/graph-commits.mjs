// Prints a repository's latest commits as retrieval cases: the subject is the query, and the changed source is the answer.
// node graph-commits.mjs REPOSITORY [COUNT] > commits-NAME.jsonl
import { execFileSync } from 'node:child_process';
import internals from './graph-internals.mjs';

const [repository, count = 100] = process.argv.slice(2);
if (!repository) throw new Error('Usage: node graph-commits.mjs REPOSITORY [COUNT]');
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java|rb|php|cs|[ch](pp)?)$/;
const SCOPE = /^(\S+:|\[[^\]]*\])\s*/;
const UPKEEP = /^(chore|docs?|ci|build|style|tests?|release|revert|bump|v?\d)\b/i;
const [MAX_FILES, MIN_WORDS] = [3, 3];

const log = execFileSync(
  'git',
  ['-C', repository, 'log', '-3000', '--no-merges', '--no-renames', '--name-status', '--format=%x00%P %s'],
  { encoding: 'utf8', maxBuffer: 2 ** 30 },
);
const cases = log.split('\0').flatMap((commit) => {
  const [head, ...changes] = commit.split('\n');
  const [base_commit, ...words] = head.split(' ');
  const query = words.join(' ');
  const query_no_scope = query.replace(SCOPE, '').replace(/\s*\(#\d+\)/g, '');
  const gold_files = changes
    .flatMap((line) => (line.startsWith('M\t') ? line.slice(2) : []))
    .filter((path) => SOURCE.test(path) && internals.fileKind(path) === 'code');
  const isTask = base_commit && !UPKEEP.test(query) && query_no_scope.split(' ').length >= MIN_WORDS;
  return isTask && gold_files.length > 0 && gold_files.length <= MAX_FILES
    ? { base_commit, query, query_no_scope, gold_files }
    : [];
});
// Oldest first, so that each case's history is the last one's and a little more.
for (const each of cases.slice(0, count).reverse()) console.log(JSON.stringify(each));
