import { readFileSync, symlinkSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectWith, rule } from '../../test/project.ts';
import { libraryPath } from './paths.ts';

const STYLE = 'One.\n\nTwo.\n\nThree.\n';

function drafting(setup) {
  const project = projectWith({ 'coding/style.md': STYLE }, setup);
  return Object.assign(project, {
    draft: (op, resource = 'rule') => project.ask('draft', { resource, op }),
    ids: async () => (await project.ask('discover')).items.map(({ id }) => id),
    style: () => readFileSync(join(project.project.root, '.keelson/rules/coding/style.md'), 'utf8'),
  });
}

test('each kind of draft takes effect only when a person accepts it', async () => {
  const project = drafting();
  await project.draft({ create: { path: 'design', body: 'Notes.' } }, 'context');
  await project.draft({ rename: { id: 'coding/style', new_path: 'js/style.md' } });
  await project.draft({ update: { id: 'META_PROMPT.md', body: 'Our way.' } }, 'mpf');
  expect([await project.ids(), project.git('status', '--porcelain')]).toEqual([['coding/style.md'], '']);
  await expect(project.ask('accept')).rejects.toThrow('Name one of the drafts');
  for (const id of ['context/design.md', 'coding/style.md', 'META_PROMPT.md']) await project.ask('accept', { id });
  expect([await project.ids(), (await project.ask('setup')).mpf.content]).toEqual([
    ['context/design.md', 'js/style.md'],
    'Our way.\n',
  ]);

  await project.draft({ delete: { id: 'js/style.md' } });
  await project.play([{ prompt: 'What does keelson rules accept js/style.md do?' }]);
  await expect(project.ask('accept', {}, 'session')).rejects.toThrow(/user/);
  await project.play([{ prompt: 'keelson rules accept js/style.md' }]);
  expect(await project.ids()).toEqual(['context/design.md']);
});

test('a draft that cannot work is refused with its cause', async () => {
  const project = drafting({ files: { 'AGENTS.md': 'Ours.' } });
  const id = 'coding/style.md';
  for (const [op, why] of [
    [{}, 'exactly one'],
    [{ delete: { id }, discard: { id } }, 'exactly one'],
    [{ create: { path: 'Coding/Style.md', body: '' } }, 'already exists'],
    [{ create: { path: 'a.md', body: rule('check:\n  pattern: (') } }, 'not a regular expression'],
    [{ create: { path: 'a.md', body: `Log in with ghp_${'a1B2'.repeat(9)}` } }, 'secret'],
    [{ update: { id: 'AGENTS.md', body: '' } }, 'cannot write outside'],
    [{ update: { id, body: '', expected_hash: 'sha256:0' } }, 'has changed since'],
    [{ rename: { id, new_path: '../../README.md' } }, 'not a safe path'],
  ]) {
    await expect(project.draft(op)).rejects.toThrow(why);
  }
  expect(await project.ask('drafts')).toEqual({ drafts: [] });
});

test('a link does not lead a draft out, even one that is made after it', async () => {
  const project = drafting();
  const { root, userHome } = project.project;
  await project.draft({ create: { path: 'out/a.md', body: 'x' } });
  symlinkSync(userHome, join(root, '.keelson/rules/out'), 'junction');
  await expect(project.ask('accept')).rejects.toThrow('through a link');
  await expect(project.draft({ create: { path: 'out/b.md', body: 'x' } })).rejects.toThrow('through a link');
});

test('no path that is taken leaves the library, on any system', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', 'a', 'C:', '.md', '\0', '~', '.git', 'nul', ' ');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      let path: string;
      try {
        path = libraryPath(pieces.join(''));
      } catch (error) {
        expect(error.code).toBe('rules.unsafePath');
        return;
      }
      expect([posix.resolve('/lib', path), win32.resolve('D:\\lib', path)]).toEqual([
        `/lib/${path}`,
        `D:\\lib\\${path.replaceAll('/', '\\')}`,
      ]);
    }),
    { numRuns: 1_000 },
  );
});

test('a draft is merged with a later edit, and never overwrites one unasked', async () => {
  const project = drafting();
  const update = (body) => project.draft({ update: { id: 'coding/style.md', body } });
  await update(STYLE.replace('One', 'First'));
  project.write({ '.keelson/rules/coding/style.md': STYLE.replace('Three', 'Third') });
  await project.ask('accept');
  expect(project.style()).toBe('First.\n\nTwo.\n\nThird.\n');

  await update('Drafted.');
  project.write({ '.keelson/rules/coding/style.md': 'By hand.\n' });
  await expect(project.ask('accept')).rejects.toThrow(/Drafted\.\n=+\nBy hand\./);
  expect((await project.call('rules drafts')).text()).toContain('+Drafted.');
  await project.ask('accept', { force: true });
  expect(project.style()).toBe('Drafted.\n');
});
