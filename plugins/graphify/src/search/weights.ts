// What each signal is worth. `tooling/bench/graph-fit.mjs` fits these to commits and issues of public projects.

export const WEIGHTS = {
  text: { text: 1.75, textShare: 0.3, passage: 1.84, passageShare: 0.39, pairs: 1.19 },
  symbols: { symbols: 1.04, defines: 1.38, named: 0.16 },
  paths: { name: 0.4, nameShare: 0.36, folders: 0.11, path: 2 },
  neighbours: { usedByHit: 0.1, testedByHit: 0.51 },
  history: { messages: 1.73, similar: 0.42, closest: 1.78, coChange: 0.42, churn: 0.44, recent: 0.55 },
  kinds: { size: 0.32, test: -4, docs: -4, data: -3, aside: -1.5 },
};

type Groups = typeof WEIGHTS;
export type Signal = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];
