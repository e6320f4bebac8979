// Fits the ranking's weights to the cases that are not held back, and prints them for `search/weights.ts`.
// node graph-fit.mjs CLONES WORK CASES.jsonl...
import { basename } from 'node:path';
import { casesOf, isFound, share } from './graph-cases.mjs';
import internals from './graph-internals.mjs';

const [clones, work, ...files] = process.argv.slice(2);
if (files.length === 0) throw new Error('Usage: node graph-fit.mjs CLONES WORK CASES.jsonl...');
const { WEIGHTS } = internals;
const start = Object.assign({}, ...Object.values(WEIGHTS));
const names = Object.keys(start);
/** Every case's answer is source code, so fitted freely these would hide tests and docs from every question. */
const FIXED = ['test', 'docs', 'data'];
/**
 * The least that a weight may be, where that is not 0. Few commits name a path or a symbol, so they undervalue what a
 * person who does name one expects.
 */
const FLOORS = { aside: -1.5, size: -1, path: 2, defines: 0.8, name: 0.4, usedByHit: 0.1, testedByHit: 0.3 };
const [ROUNDS, RATE, SHRINKAGE] = [150, 0.1, 0.002];

const sets = [];
for (const file of files)
  sets.push([basename(file, '.jsonl'), await casesOf(file, clones, work, { forFitting: true })]);
// A large set counts for more than a small one, but not in proportion.
const examples = sets.flatMap(([, cases]) =>
  cases
    .map(({ gold, candidates }) => ({
      weight: 1 / Math.sqrt(cases.length),
      rows: candidates.map(({ signals }) => Float64Array.from(names, (name) => signals[name])),
      right: candidates.map(({ file }) => gold.includes(file)),
    }))
    .filter(({ right }) => right.includes(true)),
);
const total = examples.reduce((sum, { weight }) => sum + weight, 0);

/** Of the loss: minus the logarithm of the share of a softmax that falls on right files. */
function gradientAt(weights) {
  const gradient = weights.map((weight) => SHRINKAGE * weight);
  for (const { weight, rows, right } of examples) {
    let [all, onRight] = [0, 0];
    const odds = rows.map((row, file) => {
      let score = 0;
      for (let at = 0; at < row.length; at++) score += row[at] * weights[at];
      all += Math.exp(score);
      if (right[file]) onRight += Math.exp(score);
      return Math.exp(score);
    });
    rows.forEach((row, file) => {
      const pull = (weight / total) * (odds[file] / all - (right[file] ? odds[file] / onRight : 0));
      for (let at = 0; at < row.length; at++) gradient[at] += pull * row[at];
    });
  }
  return gradient;
}

// Adam.
const weights = Float64Array.from(names, (name) => start[name]);
const [mean, spread] = [weights.map(() => 0), weights.map(() => 0)];
for (let round = 1; round <= ROUNDS; round++) {
  for (const [at, slope] of gradientAt(weights).entries()) {
    if (FIXED.includes(names[at])) continue;
    mean[at] = 0.9 * mean[at] + 0.1 * slope;
    spread[at] = 0.99 * spread[at] + 0.01 * slope ** 2;
    weights[at] -= (RATE * mean[at]) / (1 - 0.9 ** round) / (Math.sqrt(spread[at] / (1 - 0.99 ** round)) + 1e-8);
    weights[at] = Math.max(FLOORS[names[at]] ?? 0, weights[at]);
  }
}

const fitted = Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(2))]));
for (const [group, own] of Object.entries(WEIGHTS)) {
  console.log(
    `  ${group}: { ${Object.keys(own)
      .map((name) => `${name}: ${fitted[name]}`)
      .join(', ')} },`,
  );
}
const figuresOf = (cases) => ({
  before: share(cases, (each) => isFound(each, start)),
  after: share(cases, (each) => isFound(each, fitted)),
  'among the candidates': share(cases, ({ gold, candidates }) => candidates.some(({ file }) => gold.includes(file))),
});
console.table(Object.fromEntries(sets.map(([name, cases]) => [name, figuresOf(cases)])));
