import { expect, test } from 'vitest';
import { withoutFact } from './wording.ts';

const FACT = `Deploy with "make ship" from the release branch only.`;

test.each([
  [FACT, 'Remember: deploy with \\"make ship\\"\nfrom the release branch only!', 'Remember: [forgotten]!'],
  [FACT, '<p>Deploy with &quot;make ship&quot; from the release branch only</p>', '<p>[forgotten]</p>'],
  [FACT, 'Kept: Deploy with "make ship" from the rel… (erase it)', 'Kept: [forgotten]… (erase it)'],
  [FACT, 'Deploy with "make ship" from the rel', '[forgotten]'],
  [FACT, 'Deploy with "make ship" from the root folder', undefined],
  [
    'use pnpm',
    'use pnpm, not: reuse pnpm, use pnpm2. Use pnpm',
    '[forgotten], not: reuse pnpm, use pnpm2. [forgotten]',
  ],
  ['部署前先备份', '记住部署前先备份数据', '记住[forgotten]数据'],
  ['???', 'Why???', undefined],
])('%s in %j', (fact, text, erased) => expect(withoutFact(fact)(text)).toBe(erased ?? text));
