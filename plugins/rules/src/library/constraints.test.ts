import fc from 'fast-check';
import { expect, test } from 'vitest';
import { constraintsOf } from './constraints.ts';

const idsIn = (body) => constraintsOf({ body, name: 'style', kind: 'rule' }).map(({ id }) => id);

test.each([
  ['prose under a heading', '# Title\nIntro.\n## Naming\nBe brief.', ['Naming']],
  ['a list', '## Steps\n1. One\n2. Two\n## More\n- Three', ['Steps/1', 'Steps/2', 'More/1']],
  ['prose and a list', '## Steps\nIn order:\n- One', ['Steps', 'Steps/1']],
  ['a nested list', '## Steps\n- One\n  - detail\n\n  more\n- Two', ['Steps/1', 'Steps/2']],
  ['a deeper heading', '## Steps\n### First\n- One\n### Then\n- Two', ['Steps/1', 'Steps/2']],
  ['a code block', '## Steps\n````md\n```\n## No\n- no\n````', ['Steps']],
  ['one heading twice', '## Do\nA.\n## Do\nB.', ['Do', 'Do (2)']],
  ['only a title', '# Errors\n- Throw early', ['Errors/1']],
  ['no heading', 'Use pnpm.', ['style']],
  ['Chinese', '## 命名\n- 使用小写', ['命名/1']],
])('the constraints of %s', (_, body, ids) => expect(idsIn(body)).toEqual(ids));

test('every rule has a constraint, and no two share an id', () => {
  const line = fc.constantFrom('# A', '## A', '## B', '### A', '- item', '  - item', '1. item', 'prose', '', '```');
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const ids = idsIn(lines.join('\n'));
      expect(ids.length).toBeGreaterThan(0);
      expect(new Set(ids).size).toBe(ids.length);
    }),
  );
});
