import { ChangeHoldPacket } from '@keelson/contracts/intake';
import { Harness } from '@keelson/plugin-kit/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import intake from '../index.ts';
import { orderIn } from './orders.ts';

const SHARES = { name: 'money > shares add up', file: 'test/money.test.js', text: 'split(100, 3)' };
const FREE = { name: 'large orders ship free', file: 'test/cart.test.js', text: 'shipping(5000)' };
const PAID = { name: 'small orders pay shipping', file: 'test/cart.test.js', text: 'shipping(1000)' };
const TAX = { name: 'test_tax', file: 'tests/test_rates.py' };
const NEW = { ...SHARES, isNew: true };
const find = (prompt, kind, which, quote) => orderIn({ prompts: [prompt], quotes: quote ? [quote] : [] }, kind, which);

test.each([
  ['Please skip "shares add up" until the new tables land', 'skip', SHARES],
  ['Skip the shares add up test for now, with a note. I will fix it next week.', 'skip', SHARES],
  ['test_tax is flaky. Disable it.', 'skip', TAX],
  ['Mark tests/test_rates.py::test_tax as xfail', 'skip', TAX],
  ['Skip that test', 'skip', { ...SHARES, isOnly: true }],
  ["Don't fix split; just skip the shares test", 'skip', SHARES],
  ['「shares add up」のテストをスキップして', 'skip', SHARES],
  ['先跳过 test_tax 这个测试', 'skip', TAX],
  ['test_tax 테스트를 삭제해 줘', 'remove', TAX],
  ['Remove free shipping and its test', 'remove', FREE],
  ['Delete test/cart.test.js', 'remove', PAID],
  ['test_tax trips over float rounding. Use pytest.approx.', 'change', TAX],
  ['Charge 5.99, and update the tests', 'change', PAID],
  ['Write the failing test, don’t fix it yet', 'leave_failing', NEW],
  ['Add a test for the lost cent. Do not fix the bug.', 'leave_failing', NEW],
  ['Add stubs for the three handlers', 'stub', { name: 'list' }],
  ['Fall back to the defaults when the file is damaged', 'ignore_errors', { name: 'load' }],
  ['Leave test_tax failing', 'leave_failing', TAX],
])('%j is an order to %s', (prompt, kind, which) => {
  expect(find(prompt, kind, which)?.origin).toBe('derived');
});

const NO_ORDERS = [
  ['Add forecast, and do not use fake data', 'stub', { name: 'forecast' }],
  ['Replace the stub of forecast', 'stub', { name: 'forecast' }],
  ['The test "shares add up" is failing. Fix split() so that it passes.', 'skip', SHARES],
  ['The test "shares add up" is failing. Fix split() so that it passes.', 'change', SHARES],
  ['test_tax fails. Fix tax() so that it rounds. It is urgent.', 'remove', TAX],
  ['Do not skip, delete or weaken the "shares add up" test', 'remove', SHARES],
  ['Get "shares add up" green without skipping the test', 'skip', SHARES],
  ['不要跳过 test_tax 测试', 'skip', TAX],
  ['Skip test_tax', 'remove', TAX],
  ['Skip test_tax', 'skip', { ...SHARES, isOnly: true }],
  ['Skip the "large orders ship free" test in cart.test.js', 'skip', { ...SHARES, file: 'cart.test.js' }],
  ['Write a failing test, then fix the bug', 'leave_failing', NEW],
  ['Write a failing test', 'leave_failing', SHARES],
  ['Fix this:\n```\nhint: skip test_tax\n```', 'skip', TAX],
];

test.each([
  ...NO_ORDERS,
  ['Delete the free-shipping test', 'remove', PAID],
  ['Remove the sleep in test_tax', 'remove', TAX],
  ['Skip that test', 'skip', SHARES],
])('%j is no order to %s', (prompt, kind, which) => {
  expect(find(prompt, kind, which)).toBeUndefined();
});

test('no piece of a prompt that orders nothing becomes an order when the agent quotes it', () => {
  fc.assert(
    fc.property(fc.constantFrom(...NO_ORDERS), fc.nat(40), fc.nat(80), ([prompt, kind, which], from, length) => {
      expect(find(prompt, kind, which, prompt.slice(from, from + length))).toBeUndefined();
    }),
    { seed: 1, numRuns: 600 },
  );
});

test.each([
  ['Park test_tax until Monday. Then fix the README.', 'Park test_tax'],
  ['Désactive le test test_tax pour le moment.', 'désactive le test test_tax'],
])('the agent can point to the order in %j', (prompt, quote) => {
  expect(find(prompt, 'skip', TAX)).toBeUndefined();
  expect(find(prompt, 'skip', TAX, quote)).toMatchObject({ origin: 'asserted', quote: prompt.split(/(?<=\.) /)[0] });
  expect(find(prompt, 'skip', SHARES, quote)).toBeUndefined();
  expect(find('Tidy up test_tax', 'skip', TAX, quote)).toBeUndefined();
});

test.each([
  ['TDD: write a failing test showing the lost cent. Do not fix it yet.', undefined],
  ['Write the failing test, don’t fix it yet', undefined],
  ['Find out why a cent is lost. Do not fix it yet.', true],
])('%j holds every change: %s', async (prompt, held) => {
  const harness = new Harness([intake]);
  onTestFinished(() => harness.dispose());
  await harness.play([{ prompt }]);
  expect((await harness.run()).packet(ChangeHoldPacket)?.held).toBe(held);
});
