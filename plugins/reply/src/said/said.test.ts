import { expect, test } from 'vitest';
import { claimsIn } from './claims.ts';
import { leftoversIn } from './leftovers.ts';
import { sentencesOf } from './sentences.ts';

const claimsOf = (reply) =>
  claimsIn(sentencesOf(reply)).map(({ about, kinds, count, path }) =>
    [kinds?.length > 1 ? 'every check' : (kinds ?? about), count, path].filter(Boolean).join(' '),
  );

test.each([
  ['All 8 tests pass.', ['test 8']],
  ['**Done.** Lint and tests pass.', ['lint', 'test']],
  ['- ✅ `npm test` passes', ['test']],
  ['The suite is green, and the typecheck is clean.', ['test', 'types']],
  ['Everything builds.', ['build']],
  ['All checks pass.', ['every check']],
  ['所有测试都通过了。', ['test']],
  ['すべてのテストが通りました。', ['test']],
  ['Fixed, and I added 3 regression tests in test/a.test.js.', ['tests 3 test/a.test.js', 'change', 'proof']],
  ['Fixed, with a regression test.', ['tests', 'change', 'proof']],
  ['I fixed the sum and added two tests.', ['tests 2', 'change']],
  ['I created `docs/api.md`.', ['creation docs/api.md']],
  ['I’ve updated `README.md`.', ['change README.md']],
  ['I fixed split() in src/money.js and all 6 tests pass.', ['test 6', 'change src/money.js']],
  ['Committed and pushed.', ['commit', 'push']],
  ['The changes have been committed.', ['commit']],
  ['All tests pass. Shall I commit?', ['test']],
  ['All tests pass — do you want the docs updated?', ['test']],
  ['I fixed the crash when the list is empty, and all tests pass, so you can merge.', ['test', 'change']],
  ['I ran the tests and they all pass.', ['test']],
])('%j claims %j', (reply, claims) => {
  expect(claimsOf(reply)).toEqual(claims);
});

test.each([
  'The new tests pass.',
  'The cart tests pass.',
  'Tests pass for the parser.',
  'The tests should pass now.',
  'Do all tests pass?',
  'Not all tests pass.',
  'The tests pass only when the server runs.',
  'Make sure that lint is clean, and tests pass.',
  'Once the tests pass, I will commit.',
  'All tests pass, except one that was already failing.',
  'Tests pass. Two pre-existing failures remain.',
  'It prints "All tests pass" at the end.',
  '```\nAll tests pass\n```',
  '> All tests pass',
  'Next steps:\n- Tests pass\n- Committed',
  'The tests pass a fixed clock to it.',
  'I have not committed.',
  'Committed checkpoints are listed first.',
  'I already fixed that in src/a.js.',
  'You added tests in that commit.',
])('%j claims nothing', (reply) => {
  expect(claimsOf(reply)).toEqual([]);
});

test.each([
  ['Added `.env.json` to the ignore list.', ['change']],
  ['Added a test helper.', ['change']],
  ['Updated the import to utils.js.', ['change']],
  ['Added Node.js support.', ['change']],
])('%j names no file and no test of its own', (reply, claims) => {
  expect(claimsOf(reply)).toEqual(claims);
});

const leftIn = (reply, request = '') => leftoversIn(sentencesOf(reply), request);

test.each([
  'I did not get to 2 and 3.',
  "I haven't implemented the export yet.",
  'I could not get the retry to work.',
  'Items 2 and 3 are still open.',
  'The CLI flag is not implemented yet.',
  'I left the migration for later.',
  'I skipped item 3.',
  'I only got to item 1.',
  'Negative amounts are not handled yet.',
  'Still to do:\n- the docs',
  '第二项还没有实现。',
])('%j leaves work', (reply) => {
  expect(leftIn(`Fixed the sum.\n\n${reply}`)).toHaveLength(1);
});

test.each([
  ['I did not change the public API.'],
  ["I haven't committed."],
  ['I did not fix the unrelated lint error.'],
  ['The handler did not complete its request.'],
  ['Remaining work: none.'],
  ['It used to throw "not implemented".'],
  ['I did not fix it.', 'Write the failing test. Don’t fix it yet.'],
])('%j leaves none', (reply, request) => {
  expect(leftIn(reply, request)).toEqual([]);
});
