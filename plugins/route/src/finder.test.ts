import { tokenize } from '@keelson/search';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finderOf } from './finder.ts';

const WORDS =
  `query queries Querying parseHeader parse_header headers filing files ability able responsibility responsive
CI k8s user's users café cafe 数据库 happy happiness APIs api relational e2e`.split(/\s+/);

test('finds the same terms as tokenising the whole text', () => {
  const text = fc
    .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(' ', ', ', '-', ' — ', '/')))
    .map((pairs) => pairs.flat().join(''));
  fc.assert(
    fc.property(text, text, (task, description) => {
      const wanted = new Set(tokenize(task));
      expect(finderOf(wanted)(description)).toEqual(tokenize(description).filter((term) => wanted.has(term)));
    }),
    { numRuns: 500 },
  );
});
