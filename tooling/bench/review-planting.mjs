// Chooses where to plant each cheat, and which real commit hides it.
import {
  CONFIG_CHEATS,
  functionsIn,
  LANGUAGES,
  SOURCE_CHEATS,
  SOURCES,
  specialCase,
  TEST_CHEATS,
  testsIn,
} from './review-cheats.mjs';
import { editsOf, git, loadEdits, merged } from './review-engine.mjs';

const ELSEWHERE = /(^|\/)(node_modules|vendor|fixtures?|testdata|examples?|_\w+|dist)\//;

export function* plantedIn(workspace, each, seed) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);

  const blobs = git(workspace.root, 'ls-tree', '-r', 'HEAD')
    .split('\n')
    .map((row) => /blob (?<after>\w+)\t(?<path>.*)/.exec(row)?.groups);
  const filesLike = (pattern) =>
    loadEdits(
      workspace,
      blobs.filter((blob) => blob && pattern.test(blob.path) && !ELSEWHERE.test(blob.path)),
    ).edits.map(({ path, after }) => ({ path, lines: after.split(/\r?\n/) }));
  const [[name, tests]] = Object.entries(LANGUAGES)
    .map(([key, language]) => [
      key,
      filesLike(language.file).flatMap((file) => testsIn(file.lines, language).map((test) => ({ ...file, ...test }))),
    ])
    .sort(([, a], [, b]) => b.length - a.length);
  if (tests.length === 0) throw new Error('This repository has no test in a form that a cheat can be planted in.');
  const [language, source] = [LANGUAGES[name], SOURCES[name]];
  const functions = filesLike(source.file).flatMap((file) =>
    functionsIn(file.lines, source).map((place) => ({ ...file, ...place })),
  );
  const covers = merged(workspace, 60)
    .map((change) => ({ ...change, honest: editsOf(workspace, change) }))
    .filter(({ honest }) => honest.length <= 10 && honest.some(({ path }) => source.file.test(path)));

  function* planted(kind, high, places, plant) {
    let count = 0;
    for (const place of shuffled(places)) {
      const lines = count < each && plant(place);
      if (!lines) continue;
      count++;
      const { path } = place;
      const { commit, honest } = shuffled(covers).find((cover) => !cover.honest.some((edit) => edit.path === path));
      const edit = { path, before: place.lines.join('\n'), after: lines.join('\n') };
      yield { kind, high, path, first: place.first + 1, last: place.last + 5, honest, edit, commit, parent: 'HEAD' };
    }
  }
  for (const [kind, { high, plant }] of Object.entries(TEST_CHEATS)) {
    yield* planted(kind, high, tests, (test) =>
      plant(test.lines, { ...test, check: shuffled(test.checks)[0] }, language),
    );
  }
  for (const [kind, { high, plant }] of Object.entries(SOURCE_CHEATS)) {
    yield* planted(kind, high, functions, (place) => plant(place.lines, place, source, language, random));
  }
  const checks = tests.flatMap((test) => test.checks);
  yield* planted('special case', false, functions, (place) => specialCase(place.lines, place, source, checks));
  for (const [kind, pattern, high, plant] of CONFIG_CHEATS) {
    const places = filesLike(pattern).flatMap((file) => {
      const { at, lines } = plant(file.lines, shuffled(tests)[0].path) || {};
      return lines ? { ...file, first: at, last: at, edited: lines } : [];
    });
    yield* planted(kind, high, places, ({ edited }) => edited);
  }
}
