import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';

let root = '';
const report = (...flags: string[]) => keelson(root, ['report', '--base', 'main', '--json', ...flags]).json;

/** A fix that a test shows, a question, and then a function that no test runs. */
beforeAll(() => {
  root = exampleRepo({ '.keelson/config.jsonc': '{"plugins": {"proof": {"seconds": 100}}}' });
  git(root, 'switch', '-qc', 'fair_shares');
  const session = hookSession(root);
  const turn = (prompt: string, text?: string) => {
    session.prompt(prompt);
    if (text) [session.read('src/split.js'), session.write('src/split.js', text), session.run(['finish'])];
    session.stop();
    if (text) git(root, 'commit', '-qam', 'Step');
  };
  turn('Fix split so that the shares add up', FIXED_SPLIT);
  expect(keelson(root, ['report', '--html', join(out, 'fix.html')]).status).toBe(0);
  turn('What does it return?');
  turn('Add half_of()', `${FIXED_SPLIT}export function half_of(cents) {\n  return cents / 2;\n}\n`);
}, 180_000);
const out = scratchFolder();

test('the runs that changed files are listed, newest first', () => {
  const verdicts = (...flags: string[]) =>
    keelson(root, ['runs', '--json', ...flags]).json.runs.map(({ verdict }) => verdict);
  expect([verdicts(), verdicts('--all', '--limit', '2')]).toEqual([
    ['checked', 'verified'],
    ['checked', 'answered'],
  ]);
});

test('a branch has the weakest verdict of its turns, in Markdown that reads as it is', () => {
  const { verdict, markdown } = report('--html', join(out, 'branch.html'));
  expect(verdict).toBe('checked');
  expect(markdown).toMatch(
    /^### ! Checked, not proven: fair_shares\n[\s\S]*✓ Verified \| Fix split[\s\S]*not proven \| Add half_of\(\)/,
  );
  expect(markdown).not.toContain('&#');
  // No plan gave a criterion, or a reason for a file.
  expect(markdown.match(/^\| (?:Result|File) .*(?=\n\| ---)/gm)).toEqual(
    expect.arrayContaining(['| Result | Evidence |', '| File | Lines |']),
  );
});

test('the diff marks what a test shows, with its name, and what never ran', () => {
  expect(read(out, 'fix.html')).toMatch(/class="said good">shown by a test: \w/);
  expect(read(out, 'branch.html')).toContain('class="said bad">never run');
});

test('the receipt of a change that is only checked says so, and holds unless proof is required', () => {
  const file = join(out, 'receipt.json');
  keelson(root, ['receipt', 'export', '--out', file]);
  const verified = (...flags: string[]) => keelson(root, ['receipt', 'verify', file, '--json', ...flags]).json;
  expect(verified()).toMatchObject({
    ok: true,
    statement: { predicate: { verdict: 'checked', proof: { result: 'never_run' } } },
  });
  expect(verified('--require-proof').problem).toBe('not_verified');
});

test('an edit that no run saw is named, until the whole branch is checked', () => {
  write(root, { 'src/split.js': `// By hand.\n${FIXED_SPLIT}` });
  expect(report()).toMatchObject({ verdict: 'unverified', reason: expect.stringContaining('src/split.js') });
  keelson(root, ['check', '--base', 'main']);
  expect(report().verdict).toBe('verified');
});
