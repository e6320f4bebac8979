import { Instructions } from '@keelson/contracts/skill';
import { provide } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import { assetsFor } from './assets.ts';
import skill from './index.ts';

const saying = (name, part) => ({ name, services: [provide(Instructions, part)] });
const notes = saying('notes', () => ({ always: ['Keep notes.'], guide: ['A note is one line.'] }));
const tidy = saying('tidy', ({ project }) => ({
  leads: true,
  always: ['Tidy up.'],
  duties: project.mode === 'strict' ? ['Commit before you stop.'] : [],
}));

function harnessWith(setup) {
  const harness = new Harness([skill, notes, tidy], setup);
  onTestFinished(() => harness.dispose());
  return harness;
}

test('the guide holds the lines of the plugins that are on, and no others', async () => {
  const lines = async (off) => (await harnessWith({ off }).call('guide')).output.lines;
  expect(await lines([])).toEqual(['Tidy up.', 'Keep notes.', 'A note is one line.']);
  expect(await lines(['notes'])).toEqual(['Tidy up.']);
});

test('a session hears its duties once, and again after compaction', async () => {
  const harness = harnessWith({ project: { mode: 'strict' } });
  const [first, , second] = await harness.play([{ prompt: 'Why?' }, { stop: 'So.' }, { prompt: 'And then?' }]);
  expect(first.context).toEqual([expect.stringContaining('\n- Commit before you stop.')]);
  expect(second.context).toEqual([]);
  const where = { host: 'test', session: 'session', cwd: harness.project.root };
  expect((await harness.handle({ ...where, type: 'session.start', source: 'compact' })).context).toEqual(first.context);
});

test('a project with no duties adds nothing to a prompt', async () => {
  expect((await harnessWith({}).play([{ prompt: 'Why?' }]))[0].context).toEqual([]);
});

test("what goes into the home folder is the same whatever a project's plugins say", () => {
  const shared = (parts) => assetsFor(parts).filter(({ kind }) => kind !== 'instructions');
  const parts = [{ always: ['Keep notes.'], guide: ['A note is one line.'] }];
  expect(shared(parts)).toEqual(shared([]));
  expect(assetsFor(parts)[0].body).toContain('\n- Keep notes.\n');
});
