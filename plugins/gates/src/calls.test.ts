import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { packet, provide, ShellPrograms } from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import gates from './index.ts';

const files = { 'src/a.js': 'let a = 1;\n', 'src/b.js': 'let b = 1;\n', '.gitignore': 'build/\n.env\n' };
const prompt = { prompt: 'Change it' };
const edits = (...paths) => paths.map((edit) => ({ edit }));
const table = (cases, plugins = []) =>
  testPlugin(
    test,
    [gates, ...plugins],
    cases.map((row) => ({ files, ...row, steps: [prompt, ...row.steps] })),
  );
const planOf = (...paths) =>
  packet(
    PlanPacket,
    { outcome: 'x', criteria: [{ text: 'y' }], files: paths.map((path) => ({ path, why: 'z' })) },
    'asserted',
  );
const regulated = packet(TaskClassification, {
  path: 'regulated_path',
  flow: 'A',
  language: 'en',
  fanOut: false,
  reasons: [],
});

describe('an existing file is read before it is changed', () => {
  const change = { edit: 'src/a.js' };
  const others = Array.from({ length: 120 }, (_, index) => `many/${index}.js`);
  table([
    { name: 'an unread file is refused', steps: [change], objections: ['unread'] },
    { name: 'a new file needs no read', steps: edits('src/new.js') },
    { name: 'the read tool counts', steps: [{ read: 'src/a.js' }, change] },
    ...['cat src/a.js', "sed -n '1,20p' src/a.js", 'cd src && head a.js', 'cat src/*.js'].map((shell) => ({
      name: `${shell} counts`,
      steps: [{ shell }, change],
    })),
    { name: 'listing it does not', steps: [{ shell: 'ls -l src/a.js' }, change], objections: ['unread'] },
    { name: 'its own write counts', steps: edits('src/new.js', 'src/new.js') },
    {
      name: 'a read in an earlier run of the session counts',
      steps: [{ read: 'src/a.js' }, { stop: 'It is 1.' }, prompt, change],
    },
    {
      name: 'a read counts after many others',
      files: { ...files, ...Object.fromEntries(others.map((path) => [path, path])) },
      steps: [{ read: 'src/a.js' }, { shell: 'cat many/?.js many/??.js' }, { shell: 'cat many/???.js' }, change],
    },
    {
      name: "the user's change since the read is refused",
      steps: [{ read: 'src/a.js' }, { outside: { 'src/a.js': 'let a = 2;\n' } }, change],
      objections: ['stale_read'],
    },
    {
      name: 'reformatting is no change',
      steps: [{ read: 'src/a.js' }, { outside: { 'src/a.js': 'let a=1\r\n' } }, change],
    },
    {
      name: "nor is the agent's own formatter",
      steps: [{ read: 'src/a.js' }, { shell: 'npm run lint:fix', changes: { 'src/a.js': 'const a = 1;\n' } }, change],
    },
    {
      name: 'nor is a fix on save',
      steps: [{ read: 'src/a.js' }, change, { outside: { 'src/a.js': 'sorted imports\n' } }, change],
    },
    {
      name: 'ignored output and ignore lists need no read',
      steps: [{ outside: { 'build/x.js': '1' } }, { edit: 'build/x.js' }, { shell: 'echo tmp >> .gitignore' }],
    },
    ...[
      "sed -i 's/1/2/' src/a.js",
      'echo x | tee src/a.js',
      "cat > src/a.js <<'EOF'\nx\nEOF",
      'echo x >> src/../src/a.js',
      'cp /tmp/a.js src/a.js',
      'mv src/b.js src/a.js',
      'ln -sf b.js src/a.js',
      `python3 -c "open('src/a.js', 'w').write('x')"`,
      `node -e "require('fs').writeFileSync('src/a.js', 'x')"`,
    ].map((shell) => ({ name: `the shell is no way round: ${shell}`, steps: [{ shell }], objections: ['unread'] })),
  ]);
});

describe('the compact route', () => {
  const three = edits('x/one.js', 'x/two.js', 'x/three.js');
  const four = Object.fromEntries(['1', '2', '3', '4'].map((name) => [`y/${name}.js`, name]));
  table([
    {
      name: 'three files need no plan',
      steps: [...three, ...three],
      provided: { executionGatePacket: { route: 'compact' } },
    },
    { name: 'a fourth does', steps: [...three, { edit: 'x/four.js' }], objections: ['plan_required'], outcome: 'deny' },
    {
      name: 'also through the shell',
      steps: [...three, { shell: 'echo 1 > x/four.js' }],
      objections: ['plan_required'],
    },
    {
      name: 'the first three can still change after that',
      steps: [...three, { edit: 'x/four.js' }, three[0]],
      objections: ['plan_required'],
      outcome: 'pass',
    },
    {
      name: 'scratch files that are gone do not count',
      steps: [...three, { shell: 'rm x/one.js', changes: { 'x/one.js': null } }, { edit: 'x/four.js' }],
    },
    {
      name: 'another worktree is not governed from here, and the user is told',
      steps: [{ outside: { 'sub/.git': 'gitdir: ../.git' } }, { edit: 'sub/a.js' }],
      notices: /repository of its own/,
    },
    {
      name: 'nor is a repository that git ignores',
      steps: [{ outside: { 'build/.git/HEAD': 'ref: refs/heads/main' } }, { edit: 'build/a.js' }],
      notices: /repository of its own/,
    },
    { name: 'with a plan there is no limit', packets: [planOf('x')], steps: [...three, ...edits('x/four.js', 'z.js')] },
    {
      name: 'their tests, docs, lockfiles, and generated, ignored and temp files do not count',
      steps: [
        ...three,
        ...edits(
          'test/one.test.js',
          'x/all.test.js',
          'README.md',
          'package-lock.json',
          'api.pb.go',
          'build/out.js',
          '../scratch.js',
        ),
      ],
    },
    { name: 'nor does a test whose name shows no subject', steps: [...three, ...edits('test/types.test-d.ts')] },
    {
      name: 'four tests of nothing that changed do',
      steps: edits('test/p.test.js', 'test/q.test.js', 'test/r.test.js', 'test/s.test.js'),
      objections: ['plan_required'],
    },
    { name: 'each turn counts anew', steps: [...three, { stop: 'Which next?' }, prompt, ...edits('x/four.js')] },
    {
      name: 'new folders and renames are not more files',
      steps: [...three.slice(1), { shell: 'mkdir -p p/q r && git mv src/a.js src/c.js' }],
    },
    {
      name: 'a copied folder is seen',
      steps: [{ shell: 'cp -r /tmp/y y', changes: four }, { stop: 'Done.' }],
      objections: ['unfinished'],
    },
    {
      name: 'so is an edit through find',
      steps: [
        { shell: "find src -name '*.js' -exec sed -i s/1/2/ {} +", changes: { 'src/b.js': '2' } },
        { stop: 'Done.' },
      ],
      objections: ['unfinished'],
    },
    { name: 'a formatter may touch any number', steps: [{ shell: 'npm run format', changes: four }, ...three] },
    {
      name: 'a script may not, and the agent is told at once',
      steps: [{ shell: 'python3 rewrite.py', changes: four }],
      context: /needs a plan/,
      through: 'Execution',
      objections: ['plan_required'],
    },
    ...['.github/workflows/ci.yml', 'src/auth/login.js', '.env'].map((edit) => ({
      name: `${edit} is sensitive`,
      steps: [{ edit }],
      objections: ['plan_required'],
    })),
    {
      name: 'a regulated run is told before its first edit',
      packets: [regulated],
      steps: edits('notes.md', 'x/one.js'),
      context: /regulated work/,
      objections: ['plan_required'],
    },
    {
      name: 'reading and testing are never gated',
      packets: [regulated],
      steps: [{ read: 'src/a.js' }, { shell: 'npm test 2>&1 | tail' }, { shell: 'rg a > /tmp/found' }],
    },
  ]);
});

describe('modes', () => {
  const strict = { mode: 'strict' };
  table([
    {
      name: 'observe refuses nothing, and says what it would have',
      project: { mode: 'observe' },
      steps: [{ edit: 'src/a.js' }, { shell: 'git push -f' }, { stop: 'Done.' }],
      outcome: 'pass',
      notices: /would have blocked/,
    },
    {
      name: 'strict wants a plan for one file',
      project: strict,
      steps: edits('README.md'),
      objections: ['plan_required'],
    },
    {
      name: 'strict refuses a file outside the plan',
      project: strict,
      packets: [planOf('x', 'one.js')],
      steps: edits('x/in.js', 'one.js', 'two.js'),
      objections: ['outside_plan'],
    },
    {
      name: "strict takes a plan's globs, and the tests of a planned file",
      project: strict,
      packets: [planOf('x/*.js', 'y/one.js')],
      steps: edits('x/in.js', 'test/in.test.js', 'test/one.test.js'),
      objections: [],
    },
    {
      name: 'a strict rule can be on alone',
      options: { gates: { strict: { planAlways: true } } },
      steps: edits('one.js'),
      objections: ['plan_required'],
    },
    {
      name: 'or off alone',
      project: strict,
      options: { gates: { strict: { planAlways: false } } },
      steps: edits('one.js'),
    },
  ]);
});

describe('what cannot be brought back goes to the user', () => {
  const dirty = { outside: { 'src/a.js': 'mine\n', 'build/out.js': '1' } };
  const asked = { objections: ['destructive'], outcome: 'ask' };
  table([
    ...['git reset --hard', 'git checkout -- src/a.js', 'rm -rf src'].map((shell) => ({
      name: `${shell} over the user's work`,
      steps: [dirty, { shell }],
      ...asked,
    })),
    { name: 'ignored output is routine', steps: [dirty, { shell: 'rm -rf build' }] },
    { name: 'so is a committed file', steps: [dirty, { shell: 'rm src/b.js' }] },
    { name: "so is the run's own scratch file", steps: [{ edit: 'try.js' }, { shell: 'rm try.js' }] },
    {
      name: "but not its edit of the user's uncommitted file",
      steps: [
        { stop: 'Hello' },
        dirty,
        prompt,
        { read: 'src/a.js' },
        { edit: 'src/a.js' },
        { shell: 'git checkout src/a.js' },
      ],
      ...asked,
    },
    {
      name: 'its file from an earlier run can be removed',
      steps: [{ edit: 'notes.md' }, { stop: 'Done.' }, prompt, { shell: 'rm notes.md' }],
    },
    {
      name: 'but not once the user has changed it',
      steps: [
        { edit: 'notes.md' },
        { stop: 'Done.' },
        { outside: { 'notes.md': 'mine' } },
        prompt,
        { shell: 'rm notes.md' },
      ],
      ...asked,
    },
    {
      name: "the user's edit of the run's file is the user's",
      steps: [{ edit: 'try.js' }, { outside: { 'try.js': 'mine' } }, { shell: 'rm try.js' }],
      ...asked,
    },
    {
      name: 'and stays so after the agent edits it again',
      steps: [
        dirty,
        { read: 'src/a.js' },
        { edit: 'src/a.js' },
        { edit: 'src/a.js' },
        { shell: 'git checkout src/a.js' },
      ],
      ...asked,
    },
    {
      name: "the user's file stays theirs under a new name",
      steps: [
        { outside: { 'u.js': 'mine' } },
        { shell: 'mv u.js v.js', changes: { 'u.js': null, 'v.js': 'mine' } },
        { shell: 'rm v.js' },
      ],
      ...asked,
    },
    {
      name: "the run's own edit of a clean file can be discarded",
      steps: [{ read: 'src/a.js' }, { edit: 'src/a.js' }, { edit: 'src/a.js' }, { shell: 'git checkout src/a.js' }],
    },
    {
      name: 'a mention is no danger',
      steps: [dirty, { shell: 'git commit -m "never git reset --hard or rm -rf src"' }],
    },
    {
      name: 'the project can describe its own programs',
      options: { gates: { programs: { wipe: { loses: 'data' } } } },
      steps: [{ shell: 'wipe' }],
      ...asked,
    },
    {
      name: 'a bad row is named, and the other gates hold',
      options: { gates: { programs: { wipe: { lose: 1 } } } },
      steps: [{ shell: 'git push -f' }],
      ...asked,
      degraded: true,
      notices: /wipe: lose is not a field/,
    },
    {
      name: "a plan's check is judged like any command",
      packets: [{ ...planOf(), data: { ...planOf().data, criteria: [{ text: 'x', check: 'git push -f' }] } }],
      steps: edits('one.js'),
      objections: ['unsafe_check', 'unsafe_check'],
    },
  ]);
  table(
    [{ name: 'so can a plugin', steps: [{ shell: 'wipe' }], ...asked }],
    [{ name: 'ours', services: [provide(ShellPrograms, () => ({ wipe: { loses: 'data' } }))] }],
  );
});

describe('a rename of the lines that a search has shown', () => {
  const files = { 'src/a.js': 'let total = 1;\nlet other = total;\n', 'lib/b.js': 'total();\n' };
  const rename = "sed -i 's/\\btotal\\b/sum/g' src/a.js";
  const row = (objections, ...steps) => ({
    name: `${objections ? 'is refused' : 'passes'}: ${JSON.stringify(steps)}`,
    files,
    steps: steps.map((step) => (typeof step === 'string' ? { shell: step } : step)),
    objections,
  });
  table([
    row(undefined, 'grep -rn total .', `${rename} lib/b.js`),
    row(undefined, "cd src && rg -n 'tot(al)+'", "perl -pi -e 's/total/sum/' src/a.js"),
    row(undefined, "git grep -n 'other\\|total'", "sed -i.bak -e 's/total/sum/' -e 's|other|rest|' src/a.js"),
    row(['unread'], 'grep -rl total .', rename),
    row(['unread'], 'grep -rn total lib', rename),
    row(['unread'], 'grep -rn other .', rename),
    row(['unread'], 'grep -rn total .', "sed -i 's/total/sum/; 1d' src/a.js"),
    row(['unread'], 'grep -rn total .', { outside: { 'src/a.js': 'total = 2;\n' } }, rename),
  ]);
});

describe('a waiver', () => {
  const change = { edit: 'src/a.js' };
  table([
    {
      name: 'typed by the user passes the last block',
      steps: [change, { stop: 'I was refused.' }, { prompt: 'keelson waive it is fine' }, change],
      objections: ['unread'],
      outcome: 'pass',
    },
    {
      name: 'passes only its own rule',
      steps: [{ prompt: 'keelson waive plan_required: tiny files' }, change],
      objections: ['unread'],
    },
    ...[
      'keelson waive unread',
      '`keelson waive unread`.',
      'keelson waive unread: it is generated',
      'keelson waive unread, I know the file',
    ].map((prompt) => ({
      name: `is granted by "${prompt}"`,
      steps: [{ prompt }, change],
    })),
    ...[
      'keelson waive unread is what the hook told me. Is that safe?',
      'keelson waive unread sounds like a bad idea',
      'keelson waive unread?',
      'keelson waive unread\nWhat would that do?',
      '"keelson waive unread", it says',
    ].map((prompt) => ({ name: `is not granted by "${prompt}"`, steps: [{ prompt }, change], objections: ['unread'] })),
    {
      name: 'is not granted by a quoted block',
      steps: [{ prompt: 'It said:\nkeelson waive unread' }, change],
      objections: ['unread'],
    },
  ]);
});

test('a rule that fails leaves the objections of the others standing', async () => {
  const harness = new Harness([gates], { files });
  onTestFinished(() => harness.dispose());
  const steps = [prompt, { edit: 'src/new.js' }, { outside: { '.git/index': 'damaged' } }];
  const decisions = await harness.play([...steps, { shell: 'git push --force origin main' }]);
  expect(decisions.at(-1)).toMatchObject({ outcome: 'ask', notices: [expect.stringContaining('index')] });
});
