import fc from 'fast-check';
import { expect, it } from 'vitest';
import { squarify } from './treemap.ts';

it('fills a box with boxes of the right areas that do not overlap', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 1_000 }), { minLength: 1, maxLength: 12 }),
    (given) => {
      const weights = given.toSorted((a, b) => b - a);
      const total = weights.reduce((sum, weight) => sum + weight);
      const boxes = squarify(weights, [0, 0, 4, 3]);
      const shared = (a, b, axis) =>
        Math.max(0, Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]));
      const overlap = (a, b) => shared(a, b, 0) * shared(a, b, 1);
      for (const [at, box] of boxes.entries()) {
        expect(overlap(box, [0, 0, 4, 3])).toBeCloseTo((12 * weights[at]) / total, 6);
        expect(boxes.slice(0, at).reduce((sum, other) => sum + overlap(box, other), 0)).toBeCloseTo(0, 6);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});
