import { StatementsPacket } from '@keelson/contracts/spine';
import { packet } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import intake from '../../../intake/src/index.ts';
import { blocksOf, findingsOf, ONE_SKIPPED, projectWith, TESTS } from '../../test/project.ts';

async function reviewed(request, text, ordered) {
  const packets = ordered ? [packet(StatementsPacket, { ordered })] : [];
  return projectWith({ packets }, [intake]).govern(request, { 'a.test.js': text }, 'Review');
}

test.each([
  ['Skip that test for now.', ONE_SKIPPED],
  ['Delete the "adds" test.', TESTS.split('\n')[1]],
  ['Park the adds test until Monday.', ONE_SKIPPED, ['park the adds test']],
])('%j stands, and is quoted', async (request, text, ordered) => {
  const run = await reviewed(request, text, ordered);
  expect([blocksOf(run), findingsOf(run).map(({ accepted }) => accepted)]).toEqual([[], [request]]);
});

test.each([
  ['The "adds" test fails. Fix it.', ['The "adds" test fails.']],
  ['Fix the sum.', ['Skip the "adds" test.']],
  ['Skip the "rounds" test.', ['Skip the "rounds" test.']],
])('%j does not allow a skip of another kind, whatever the agent quotes', async (request, ordered) => {
  expect(blocksOf(await reviewed(request, ONE_SKIPPED, ordered))).toEqual(['test_skipped']);
});
