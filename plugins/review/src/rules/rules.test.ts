// The tables run in one process, which loads each grammar once.
import { expect, test } from 'vitest';
import { RULES } from './index.ts';

const tables = import.meta.glob('./*.cases.ts', { eager: true });

test('every rule has a table of cases', () => {
  expect(Object.keys(tables).sort()).toEqual(RULES.map(({ code }) => `./${code.replaceAll('_', '-')}.cases.ts`).sort());
});
