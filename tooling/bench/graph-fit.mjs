// Judges the ranking on each project with weights fitted to the others, then prints those of all for `search/weights.ts`.
// node graph-fit.mjs CLONES WORK CASES.jsonl...
import { basename } from 'node:path';
import { casesOf, isFound, share } from './graph-cases.mjs';
import internals from './graph-internals.mjs';
import { fit } from './graph-weights.mjs';

const [clones, work, ...files] = process.argv.slice(2);
if (files.length < 2) throw new Error('Usage: node graph-fit.mjs CLONES WORK CASES.jsonl CASES.jsonl...');

const sets = [];
for (const file of files) sets.push(await casesOf(file, clones, work));
const judged = sets.map((cases) => {
  const weights = fit(sets.filter((other) => other !== cases));
  return cases.map((each) => ({ ...each, found: isFound(each, weights) }));
});
const figuresOf = (cases) => ({
  cases: cases.length,
  BM25: share(cases, ({ plain }) => plain.all),
  'BM25, code only': share(cases, ({ plain }) => plain.code),
  'left out': share(cases, ({ found }) => found),
  'among the candidates': share(cases, ({ gold, candidates }) => candidates.some(({ file }) => gold.includes(file))),
});
console.table({
  ...Object.fromEntries(files.map((file, at) => [basename(file, '.jsonl'), figuresOf(judged[at])])),
  all: figuresOf(judged.flat()),
});

const fitted = fit(sets);
for (const [group, own] of Object.entries(internals.WEIGHTS)) {
  const fields = Object.keys(own).map((name) => `${name}: ${fitted[name]}`);
  console.log(`  ${group}: { ${fields.join(', ')} },`);
}
