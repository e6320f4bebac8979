// What each signal is worth. `tooling/bench/graph-fit.mjs` fits these to commits and issues of public projects.

export const WEIGHTS = {
  text: { text: 1, textShare: 1, passage: 1, passageShare: 1, pairs: 0.5 },
  symbols: { symbols: 1, defines: 1, named: 0.5 },
  paths: { name: 1, nameShare: 1, folders: 0.5, path: 3 },
  neighbours: { usedByHit: 0.5, usesHit: 0, testedByHit: 1 },
  history: { messages: 1, similar: 1, closest: 1, coChange: 0.5, churn: 1, recent: 0.5 },
  kinds: { size: 1, test: -4, docs: -4, data: -3, aside: -1 },
};

type Groups = typeof WEIGHTS;
export type Signal = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];
