// Fits the ranking's weights to retrieval cases, from a start that knows none of them.
import internals from './graph-internals.mjs';

const shipped = Object.assign({}, ...Object.values(internals.WEIGHTS));
const names = Object.keys(shipped);
/** Every case's answer is source code, so fitted freely these would hide tests and docs from every question. */
const FIXED = ['test', 'docs', 'data'];
/**
 * The least that a weight may be, where that is not 0. Few commits name a path or a symbol, so they undervalue what a
 * person who does name one expects.
 */
const FLOORS = {
  aside: -1.5,
  size: -1,
  path: 2,
  defines: 0.8,
  named: 0.15,
  name: 0.4,
  usedByHit: 0.1,
  testedByHit: 0.3,
};
const [ROUNDS, RATE, SHRINKAGE] = [60, 0.15, 0.002];
/** An agent is shown this many files. */
const DRAWS = 5;

/** A large set counts for more than a small one, but not in proportion. */
const examplesOf = (cases) =>
  cases
    .map(({ gold, candidates }) => ({
      weight: 1 / Math.sqrt(cases.length),
      rows: candidates.map(({ signals }) => Float64Array.from(names, (name) => signals[name])),
      right: candidates.map(({ file }) => gold.includes(file)),
    }))
    .filter(({ right }) => right.includes(true));

/** Of the loss: minus the logarithm of the chance that `DRAWS` draws from a softmax hold a right file. */
function gradientAt(weights, examples) {
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const gradient = weights.map((weight) => SHRINKAGE * weight);
  for (const { weight, rows, right } of examples) {
    let [all, onRight] = [0, 0];
    const odds = rows.map((row, file) => {
      let score = 0;
      for (let at = 0; at < row.length; at++) score += row[at] * weights[at];
      const odd = Math.exp(score);
      all += odd;
      if (right[file]) onRight += odd;
      return odd;
    });
    const [share, missed] = [onRight / all, 1 - onRight / all];
    const urge = (DRAWS * share * missed ** (DRAWS - 1)) / (1 - missed ** DRAWS || 1);
    rows.forEach((row, file) => {
      const pull = ((urge * weight) / total) * (odds[file] / all - (right[file] ? odds[file] / onRight : 0));
      for (let at = 0; at < row.length; at++) gradient[at] += pull * row[at];
    });
  }
  return gradient;
}

/** By Adam. `sets` has the cases of each project. */
export function fit(sets) {
  const examples = sets.flatMap(examplesOf);
  const weights = Float64Array.from(names, (name) => (FIXED.includes(name) ? shipped[name] : 0.5));
  const [mean, spread] = [weights.map(() => 0), weights.map(() => 0)];
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [at, slope] of gradientAt(weights, examples).entries()) {
      if (FIXED.includes(names[at])) continue;
      mean[at] = 0.9 * mean[at] + 0.1 * slope;
      spread[at] = 0.99 * spread[at] + 0.01 * slope ** 2;
      weights[at] -= (RATE * mean[at]) / (1 - 0.9 ** round) / (Math.sqrt(spread[at] / (1 - 0.99 ** round)) + 1e-8);
      weights[at] = Math.max(FLOORS[names[at]] ?? 0, weights[at]);
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(2))]));
}
