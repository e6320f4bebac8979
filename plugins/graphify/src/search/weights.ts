// What each signal is worth. `tooling/bench/graph-fit.mjs` fits these to commits of public projects.

export const WEIGHTS = {
  text: { text: 1.21, textShare: 0.98, passage: 1.25, passageShare: 0.28, pairs: 0.74 },
  symbols: { symbols: 0.47, defines: 1.12, named: 0.15 },
  paths: { name: 0.54, nameShare: 0.48, folders: 0.47, path: 2 },
  neighbours: { usedByHit: 0.31, testedByHit: 0.33 },
  history: { messages: 1.19, similar: 0.37, closest: 0.65, churn: 0.51, recent: 0.97 },
  kinds: { size: 0.04, test: -4, docs: -4, data: -3, aside: -0.21 },
};

type Groups = typeof WEIGHTS;
export type Signal = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];
