import { IntentCard, IntentPacket } from '@keelson/contracts/intake';
import choices from '@keelson/plugin-choices';
import intake from '@keelson/plugin-intake';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';

async function session(prompts, options = {}) {
  const files = { 'src/api/a.ts': '', 'src/ui/b.ts': '' };
  const harness = new Harness([intake, choices], { files, options: { intake: options } });
  onTestFinished(() => harness.dispose());
  const decisions = await harness.play(prompts.map((prompt) => (typeof prompt === 'string' ? { prompt } : prompt)));
  const run = await harness.run();
  return {
    told: decisions.at(-1).context.join('\n'),
    status: run.state.stages.Critical.status,
    card: run.packet(IntentCard),
    intent: run.packet(IntentPacket),
  };
}

test.each([
  ['Could you make the app better?', 'scope'],
  ['帮我优化一下这个项目', 'scope'],
  ['Delete the old records', 'risk'],
])('%j is held for its %s', async (prompt, name) => {
  const { card, status, intent, told } = await session([prompt]);
  expect([status, card.dimensions]).toMatchObject(['blocked', [{ name, status: 'asked' }]]);
  expect(told).toContain(intent.blockingUnknowns[0]);
});

test.each([
  'Make the app better at handling timeouts',
  'Delete the old records created before 2020',
  'How can I improve the app?',
])('%j is asked nothing', async (prompt) => {
  expect(await session([prompt])).toMatchObject({ status: 'passed', card: undefined });
});

test("a broad rework is narrowed to one of the project's own folders, and the answers join the intent", async () => {
  const { card, status, intent } = await session([
    'Improve the app',
    { stop: 'How far?' },
    '3',
    { stop: 'Where?' },
    '2',
  ]);
  expect([status, card.round, card.context]).toEqual(['passed', 2, ['src/api/', 'src/ui/']]);
  expect(intent).toMatchObject({ nonGoals: ['Change nothing outside src/ui/.'], blockingUnknowns: [] });
});

test('the loop ends at its limit, and the rest is assumed', async () => {
  const { card, status } = await session(['Improve the app', { stop: 'How far?' }, '3'], { criticalFetchLoopMax: 1 });
  expect([status, ...card.dimensions.map((each) => each.status)]).toEqual(['passed', 'answered', 'assumed']);
});

test('what the conversation has settled is not asked', async () => {
  const { card, status } = await session(['Why is parse() slow?', { stop: 'It copies.' }, 'Improve the code']);
  expect([status, card.dimensions]).toMatchObject(['passed', [{ status: 'read', answer: 'Why is parse() slow?' }]]);
});
