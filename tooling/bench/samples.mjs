export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
