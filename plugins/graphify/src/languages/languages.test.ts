import { describe, expect, it } from 'vitest';
import { graphOf } from '../link/link.cases.ts';
import { SAMPLES } from './samples.cases.ts';

describe.each(Object.entries(SAMPLES))('%s', (_, { files, edges }) => {
  it('has these edges and no others', async () => {
    const found = (await graphOf(files)).edges
      .filter(({ relation }) => relation !== 'contains')
      .map(({ source, relation, target, confidence }) =>
        `${source} ${relation} ${target} ${confidence}`.replace(' EXTRACTED', ''),
      );
    expect(found.sort()).toEqual(edges.trim().split(/\n\s*/).sort());
  });

  it('reads the same with a byte-order mark and CRLF', async () => {
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(await graphOf(Object.fromEntries(saved))).toEqual(await graphOf(files));
  });
});
