// How often a file that a change touched is among the first five, beside plain BM25, and what each signal adds.
// node graph-retrieval.mjs CLONES WORK CASES.jsonl...
// The clones are only read. WORK keeps each case's graph, so a second run takes seconds.
import { basename } from 'node:path';
import { casesOf, isFound, share } from './graph-cases.mjs';
import internals from './graph-internals.mjs';

const [clones, work, ...files] = process.argv.slice(2);
if (files.length === 0) throw new Error('Usage: node graph-retrieval.mjs CLONES WORK CASES.jsonl...');
const { WEIGHTS } = internals;
const weightsOf = (groups) => Object.assign({}, ...groups.map((group) => WEIGHTS[group]));
const ADDED_IN_ORDER = ['text', 'kinds', 'symbols', 'paths', 'neighbours', 'history'];

const table = {};
for (const file of files) {
  const cases = await casesOf(file, clones, work);
  const found = (groups) => share(cases, (each) => isFound(each, weightsOf(groups)));
  table[basename(file, '.jsonl')] = {
    cases: cases.length,
    BM25: share(cases, ({ plain }) => plain.all),
    'BM25, code only': share(cases, ({ plain }) => plain.code),
    ...Object.fromEntries(ADDED_IN_ORDER.map((group, at) => [`+${group}`, found(ADDED_IN_ORDER.slice(0, at + 1))])),
  };
}
console.table(table);
