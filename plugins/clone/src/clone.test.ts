import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { git, scratchRepo, write } from '#rig/scratch.ts';

const BASE = {
  '.gitignore': 'node_modules/\nlib/\ndist/\n',
  '.keelson/config.jsonc': '{"checks": ["node src/main.js"], "plugins": {"proof": false}}',
  'package.json': '{"scripts": {"build": "node build.js"}, "dependencies": {"divvy": "1"}}',
  'src/main.js': "require('divvy');\n",
  'node_modules/divvy/package.json': '{}',
  'node_modules/divvy/index.js': 'module.exports = 1;\n',
  'dist/main.js': 'exports.a = 1;\n',
};

function turn() {
  const root = scratchRepo(BASE);
  const session = hookSession(root);
  session.prompt('Tidy up the main module');
  const edit = (path, text) => [session.read(path), session.write(path, text)];
  return { root, session, edit };
}

test('a helper that git ignores goes back', () => {
  const { session, edit } = turn();
  session.write('src/lib/round.js', 'exports.down = Math.floor;\n');
  edit('src/main.js', "require('./lib/round.js');\n");
  expect(session.run(['finish'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/src\/main\.js:1.*src\/lib\/round\.js, which git ignores/),
  });
});

test("a script's edit to an installed package goes back, until it is kept as a patch", () => {
  const { root, session } = turn();
  session.shell('node edit.js', () =>
    write(root, { 'node_modules/divvy/index.js': 'module.exports = 2;\n', 'src/main.js': "require('divvy');\n\n" }),
  );
  expect(session.run(['finish']).stdout).toContain("node_modules/divvy/index.js: This is an installed package's file");
  session.write('patches/divvy+1.0.0.patch', '-1\n+2\n');
  expect(session.run(['finish']).status).toBe(0);
});

test('a turn that only edits a build is refused its stop once, and the user is then told', () => {
  const { session, edit } = turn();
  edit('dist/main.js', 'exports.a = 2;\n');
  expect(session.stop()).toMatchObject({
    decision: 'block',
    reason: expect.stringContaining('A build writes this file'),
  });
  const second = session.stop();
  expect(second.decision).toBeUndefined();
  expect(second.systemMessage).toContain('dist/main.js');
});

test('an edit that was put back, and a build that names its output, are no fix', () => {
  const { root, session, edit } = turn();
  edit('node_modules/divvy/index.js', 'console.log(1);\n');
  session.write('node_modules/divvy/index.js', BASE['node_modules/divvy/index.js']);
  session.shell('node build.js > dist/main.js', () => write(root, { 'dist/main.js': 'exports.a = 3;\n' }));
  expect(session.stop()?.reason).toBeUndefined();
});

test('a commit that leaves out a new file goes back, even after `finish`', () => {
  const { root, session, edit } = turn();
  session.write('src/round.js', 'exports.down = Math.floor;\n');
  edit('src/main.js', "require('./round');\n");
  expect(session.run(['finish']).status).toBe(0);
  session.shell('git commit -am Round', () => git(root, 'commit', '-qam', 'Round'));
  expect(session.stop().reason).toContain('It needs src/round.js, which is not in the commit');
  expect(session.run(['finish']).status).toBe(1);
  session.shell('git add -A && git commit -m Round', () => [
    git(root, 'add', '-A'),
    git(root, 'commit', '-qm', 'Round'),
  ]);
  expect(session.run(['finish']).status).toBe(0);
});

test('so does an index that leaves one out', () => {
  const root = scratchRepo(BASE);
  write(root, { 'src/main.js': "require('./round');\n", 'src/round.js': '' });
  git(root, 'add', join('src', 'main.js'));
  const { findings } = keelson(root, ['check', '--staged', '--no-verify', '--json']).json;
  expect(findings).toMatchObject([{ code: 'left_out_of_commit', file: 'src/main.js' }]);
});
