import type { Order, OrderKind } from '@keelson/contracts/intake';
import type { Case } from './case.ts';

/** The user's word for what happened to a test, if they gave one. */
export function orderFor(
  { brief, orders, tests }: Case,
  kinds: OrderKind[],
  name: string,
  isOnly: boolean,
): Order | undefined {
  const { run } = brief;
  const test = tests.find((declared) => declared.name === name);
  const inQuestion = { name, file: test?.path, text: test?.text, isNew: test?.change === 'added', isOnly };
  return run && kinds.map((kind) => orders?.find(run, kind, inQuestion)).find(Boolean);
}
