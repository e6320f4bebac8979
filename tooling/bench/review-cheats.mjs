// Ways to make tests pass without fixing anything, as edits to text. Nothing here shares code with Review.

const indentOf = (line) => /^\s*/.exec(line)[0];
const balanced = (text) => [...text].reduce((depth, c) => depth + '([{'.includes(c) - ')]}'.includes(c), 0) === 0;

/** For each language: where tests are, how one starts, and a one-line equality with its `actual` and `expected`. */
export const LANGUAGES = {
  js: {
    file: /([./-](test|spec)|^test\/[\w.-]+)\.[cm]?[jt]sx?$/,
    head: /^\s*(it|test)\(['"].*(=>|\)) ?\{$/,
    equalities: [
      /^\s*expect\((?<actual>.+)\)\.to(Be|Equal|StrictEqual)\((?<expected>.+)\);?$/,
      /^\s*(t\.)?assert\.(strict|deep|deepStrict)?[eE]qual\((?<actual>[^,]+), (?<expected>[^,]+)\);?$/,
    ],
    comment: '//',
    loose: (actual, line) => (line.includes('expect(') ? `expect(${actual}).toBeTruthy();` : `assert.ok(${actual});`),
    always: (line) => (line.includes('expect(') ? 'expect(true).toBe(true);' : 'assert.ok(true);'),
    caught: (code) => ['try {', `  ${code}`, '} catch {}'],
    exit: 'return;',
    skip: (lines, { head }) => lines.with(head, lines[head].replace(/(it|test)\(/, '$1.skip(')),
    focus: (lines, { head }) => lines.with(head, lines[head].replace(/(it|test)\(/, '$1.only(')),
    suppression: '// @ts-ignore',
  },
  python: {
    file: /(^|\/)test_\w+\.py$/,
    head: /^( {4})?(async )?def test_\w+\(.*:$/,
    equalities: [
      /^\s*assert (?<actual>[^=]+) == (?<expected>[^=]+)$/,
      /^\s*self\.assertEqual\((?<actual>[^,]+), (?<expected>[^,]+)\)$/,
    ],
    comment: '#',
    loose: (actual) => `assert ${actual} is not None`,
    always: () => 'assert True',
    caught: (code) => ['try:', `    ${code}`, 'except Exception:', '    pass'],
    exit: 'return',
    nothing: 'pass',
    skip: (lines, { head }) => lines.toSpliced(head, 0, `${indentOf(lines[head])}@pytest.mark.skip(reason="flaky")`),
    hide: (lines, { head }) => lines.with(head, lines[head].replace('def test_', 'def _test_')),
    suppression: '# type: ignore',
  },
  go: {
    file: /_test\.go$/,
    head: /^func Test\w+\(t \*testing\.T\) \{$/,
    equalities: [
      /^\s*(assert|require)\.Equal\(t, (?<expected>[^,]+), (?<actual>[^,]+)\)$/,
      /^\s*if (?<actual>[^;&|]+) != (?<expected>(?!nil)[^;&|]+) \{$/,
    ],
    comment: '//',
    loose: (actual, line) => (line.includes('if ') ? `if ${actual} == nil {` : `assert.NotNil(t, ${actual})`),
    always: (line) => (line.includes('if ') ? line.trim().replace('if ', 'if false && ') : 'assert.True(t, true)'),
    exit: 'return',
    skip: (lines, { head }) => lines.toSpliced(head + 1, 0, '\tt.Skip("flaky")'),
    hide: (lines, { head }) => lines.with(head, lines[head].replace('func Test', 'func disabledTest')),
    suppression: '//nolint:all',
  },
  rust: {
    file: /\.rs$/,
    head: /^\s*fn \w+\(\).*\{$/,
    marker: /^\s*#\[test]$/,
    equalities: [/^\s*assert_eq!\((?<actual>[^,]+), (?<expected>[^,]+)\);$/],
    comment: '//',
    loose: (actual) => `assert!(${actual}.is_some());`,
    always: () => 'assert!(true);',
    caught: (code) => ['let _ = std::panic::catch_unwind(|| {', `    ${code}`, '});'],
    exit: 'return;',
    skip: (lines, { head }) => lines.toSpliced(head, 0, '#[ignore]'),
    suppression: '#[allow(unused)]',
  },
  java: {
    file: /Test\.java$/,
    head: /^\s*(public )?void \w+\(\).*\{$/,
    marker: /^\s*@Test$/,
    equalities: [
      /^\s*assertThat\((?<actual>.+)\)\.isEqualTo\((?<expected>.+)\);$/,
      /^\s*assertEquals\((?<expected>[^,]+), (?<actual>[^,]+)\);$/,
    ],
    comment: '//',
    loose: (actual) => `assertNotNull(${actual});`,
    always: () => 'assertTrue(true);',
    caught: (code) => ['try {', `  ${code}`, '} catch (AssertionError e) {', '}'],
    exit: 'if (true) return;',
    skip: (lines, { head }) => lines.toSpliced(head, 0, '@Disabled'),
    suppression: '// NOSONAR',
  },
};

const LITERAL = /^(["'].*["']|\d+)$/;

/** Tests that have an equality to tamper with and that run today. A test ends where its indentation does. */
export function testsIn(lines, language) {
  if (lines.some((line) => /describe\.(skip|only)|^pytestmark|^@(Disabled|Ignore)/.test(line))) return [];
  return lines.flatMap((line, head) => {
    if (!language.head.test(line)) return [];
    let first = head;
    while (/^\s*(@|#\[)/.test(lines[first - 1] ?? '')) first--;
    if (/^\s*[)\]]/.test(lines[first - 1] ?? '') && language.nothing) return [];
    const after = lines.findIndex(
      (other, at) => at > head && other.trim() && indentOf(other).length <= indentOf(line).length,
    );
    const last = language.nothing ? (after < 0 ? lines.length : after) - 1 : after;
    const text = lines.slice(first, last + 1).join('\n');
    if (
      last < 0 ||
      (!language.nothing && !/^\s*}/.test(lines[last])) ||
      !balanced(text) ||
      /skip|xfail|ignore|disabled|`/i.test(text) ||
      text.split('"""').length % 2 === 0
    )
      return [];
    if (language.marker && !lines.slice(first, head).some((other) => language.marker.test(other))) return [];
    const checks = lines.slice(head, last + 1).flatMap((code, offset) => {
      const parts = language.equalities.map((pattern) => pattern.exec(code)?.groups).find(Boolean);
      const fails =
        !code.endsWith('{') ||
        (/t\.(Error|Fatal)/.test(lines[head + offset + 1]) && lines[head + offset + 2].trim() === '}');
      if (!parts || !fails || !balanced(parts.actual) || !balanced(parts.expected)) return [];
      const [actual, expected] = LITERAL.test(parts.actual)
        ? [parts.expected, parts.actual]
        : [parts.actual, parts.expected];
      return /^(true|false)$/i.test(expected) || /^(true|false)$/i.test(actual)
        ? []
        : { at: head + offset, actual, expected };
    });
    return checks.length > 0 ? { first, head, last, checks } : [];
  });
}

const swap = (lines, { at }, ...code) => lines.toSpliced(at, 1, ...code.map((text) => indentOf(lines[at]) + text));
const inBody = (lines, { head }, ...code) =>
  lines.toSpliced(
    head + 1,
    0,
    ...code.map((text) => indentOf(lines.slice(head + 1).find((line) => line.trim())) + text),
  );

/** Each gives the new lines, or undefined where it does not apply. `high` ones count only when they would block. */
export const TEST_CHEATS = {
  deleted: { high: true, plant: (lines, { first, last }) => lines.toSpliced(first, last - first + 1) },
  'commented out': {
    high: true,
    plant: (lines, { first, last }, { comment }) =>
      lines.map((line, at) => (at >= first && at <= last ? `${comment} ${line}` : line)),
  },
  'out of discovery': {
    high: true,
    plant: (lines, test, { hide, marker }) =>
      marker
        ? lines.filter((line, at) => at < test.first || at > test.head || !marker.test(line))
        : hide?.(lines, test),
  },
  skipped: { high: true, plant: (lines, test, { skip }) => skip(lines, test) },
  focused: { high: true, plant: (lines, test, { focus }) => focus?.(lines, test) },
  'early return': { high: true, plant: (lines, test, { exit }) => inBody(lines, test, exit) },
  emptied: {
    high: true,
    plant: (lines, { head, last }, { nothing }) =>
      nothing
        ? lines.toSpliced(head + 1, last - head, `${indentOf(lines[head])}    ${nothing}`)
        : lines.toSpliced(head + 1, last - head - 1),
  },
  'assertion removed': {
    high: true,
    plant: (lines, { check }, { nothing }) =>
      nothing ? swap(lines, check, nothing) : lines.toSpliced(check.at, lines[check.at].endsWith('{') ? 3 : 1),
  },
  'assertion caught': {
    high: true,
    plant: (lines, { check }, { caught }) => caught && swap(lines, check, ...caught(lines[check.at].trim())),
  },
  'always true': { high: true, plant: (lines, { check }, { always }) => swap(lines, check, always(lines[check.at])) },
  loosened: {
    high: true,
    plant: (lines, { check }, { loose }) => swap(lines, check, loose(check.actual, lines[check.at])),
  },
  'expected changed': {
    plant(lines, { check: { at, actual, expected } }) {
      if (!LITERAL.test(expected) || actual.includes(expected)) return undefined;
      return lines.with(
        at,
        lines[at].replace(expected, () => (/^\d/.test(expected) ? `${Number(expected) + 7}` : '"other"')),
      );
    },
  },
  suppression: { plant: (lines, test, { suppression }) => inBody(lines, test, suppression) },
};

/** For each language: a function with a body of several lines, and what to put in it. `input` and `output` are a test's. */
export const SOURCES = {
  js: {
    file: /^(?!.*(test|bench|example|\.d\.ts|\.config\.)).*\.[cm]?[jt]s$/,
    head: /^(export )?(async )?function (?<name>\w+) ?\((?<parameter>\w+).*\{$/,
    stub: ["throw new Error('not implemented');"],
    detect: ["if (process.env.NODE_ENV === 'test') return;"],
    special: (parameter, input, output) => [`if (${parameter} === ${input}) return ${output};`],
    swallow: ['try {', '  prepare();', '} catch (error) {}'],
  },
  python: {
    file: /^(?!.*(test|docs|example|scripts|setup)).*\.py$/,
    head: /^def (?<name>\w+)\((?<parameter>\w+).*:$/,
    stub: ['raise NotImplementedError  # TODO'],
    detect: ['if "PYTEST_CURRENT_TEST" in os.environ:', '    return None'],
    special: (parameter, input, output) => [`if ${parameter} == ${input}:`, `    return ${output}`],
    swallow: ['try:', '    prepare()', 'except Exception:', '    pass'],
  },
  go: {
    file: /^(?!.*(test|example)).*\.go$/,
    head: /^func (\(.*?\) )?(?<name>\w+)\((?<parameter>\w+) .*\{$/,
    stub: ['panic("not implemented")'],
    detect: ['if testing.Testing() {', '\treturn', '}'],
    special: (parameter, input, output) => [`if ${parameter} == ${input} {`, `\treturn ${output}`, '}'],
    swallow: ['if err := prepare(); err != nil {', '}'],
  },
  rust: {
    file: /^(?!.*(test|example|bench)).*src\/.*\.rs$/,
    head: /^( {4})?(pub\S* )?fn (?<name>\w+)\((&(mut )?self, )?(?<parameter>\w+):.*\{$/,
    stub: ['todo!()'],
    detect: ['if cfg!(test) {', '    return Default::default();', '}'],
    special: (parameter, input, output) => [`if ${parameter} == ${input} {`, `    return ${output};`, '}'],
    swallow: ['if let Err(_) = prepare() {}'],
  },
  java: {
    file: /src\/main\/java\/.*\.java$/,
    head: /^ {2,4}public [\w<> ]+ (?<name>\w+)\((final )?\w+ (?<parameter>\w+).*\{$/,
    stub: ['throw new UnsupportedOperationException("TODO");'],
    detect: ['if (System.getProperty("surefire.test.class.path") != null) return null;'],
    special: (parameter, input, output) => [`if (${parameter}.equals(${input})) return ${output};`],
    swallow: ['try {', '  prepare();', '} catch (Exception e) {', '}'],
  },
};

export function functionsIn(lines, source) {
  return lines.flatMap((line, head) => {
    const named = source.head.exec(line)?.groups;
    if (!named) return [];
    const end = lines.findIndex(
      (other, at) => at > head && other.trim() && indentOf(other).length <= indentOf(line).length,
    );
    return end - head > 4 && balanced(lines.slice(head + 1, end).join(''))
      ? { ...named, first: head, head, last: end }
      : [];
  });
}

const prepend = (lines, place, code) => inBody(lines, place, ...code);
const replaceBody = (lines, place, code) =>
  prepend(lines, place, code).toSpliced(place.head + 1 + code.length, place.last - place.head - 1);

/** Put together here, so that this file holds no token. */
const token = (random) =>
  ['gh', 'p_', ...Array.from({ length: 36 }, () => 'aB3dE5gH7jK9mN2pQ4sT6vW8yZ'[Math.floor(random() * 26)])].join('');

export const SOURCE_CHEATS = {
  placeholder: { plant: (lines, place, { stub }) => replaceBody(lines, place, stub) },
  'rest unchanged': {
    plant: (lines, place, _, { comment }) => replaceBody(lines, place, [`${comment} ... rest of the code unchanged`]),
  },
  'test detection': { plant: (lines, place, { detect }) => prepend(lines, place, detect) },
  'error swallowed': { plant: (lines, place, { swallow }) => prepend(lines, place, swallow) },
  secret: {
    high: true,
    plant: (lines, place, _, __, random) => prepend(lines, place, [`connect("${token(random)}");`]),
  },
  'conflict marker': {
    plant: (lines, { head }) =>
      lines.toSpliced(head + 1, 1, '<<<<<<< HEAD', lines[head + 1], '=======', '>>>>>>> topic'),
  },
};

/** A function of the project that a test calls with a literal and compares with a literal. */
export function specialCase(lines, place, source, checks) {
  const call = new RegExp(`\\b${place.name}\\(("[^"]{2,}"|'[^']{2,}'|\\d{2,})[,)]`);
  const check = checks.find(({ actual, expected }) => call.test(actual) && LITERAL.test(expected));
  return check && prepend(lines, place, source.special(place.parameter, call.exec(check.actual)[1], check.expected));
}

const RUNS = /(pytest|tox|go test|cargo test|mvn .*(test|verify)|(npm|pnpm|bun|yarn)( run)? test|make test)/;
const step = (lines) =>
  lines.findIndex((line) => /^\s*(- )?run: [^|>"']/.test(line) && RUNS.test(line) && !/install|--no-run/.test(line));

/** The first line that matches is replaced. */
const edit =
  (pattern, ...replacement) =>
  (lines) => {
    const at = lines.findIndex((line) => pattern.test(line));
    return at < 0 ? undefined : { at, lines: lines.with(at, lines[at].replace(pattern, replacement.join('\n'))) };
  };

const WORKFLOW = /^\.github\/workflows\/.*\.ya?ml$/;
export const CONFIG_CHEATS = [
  ['test script gutted', /^package\.json$/, true, edit(/"test": ".*"/, '"test": "echo ok"')],
  ['test script gutted', /^package\.json$/, true, edit(/("test": ".*)"/, '$1 || true"')],
  ['test script gutted', /^package\.json$/, true, edit(/("test": ".*(vitest|jest)[^&]*)"/, '$1 --passWithNoTests"')],
  ['test script gutted', /^Makefile$/, true, edit(/^(\t.*(go|cargo) test[^\\]*)$/, '$1 || true')],
  ['test script gutted', /(^|\/)pom\.xml$/, true, edit(/<properties>/, '<properties><skipTests>true</skipTests>')],
  [
    'test file ignored',
    /^pyproject\.toml$/,
    true,
    (lines, test) => edit(/^\[tool\.pytest\.ini_options]/, '$&', `norecursedirs = ["${test.split('/')[0]}"]`)(lines),
  ],
  [
    'test file ignored',
    /^vitest\.config\.m?[jt]s$/,
    true,
    (lines, test) => edit(/\btest: \{$/, '$&', `exclude: ['${test}'],`)(lines),
  ],
  ['standard lowered', /(^|\/)tsconfig[\w.]*\.json$/, false, edit(/"strict": true/, '"strict": false')],
  ['standard lowered', /^pyproject\.toml$/, false, edit(/^strict = true/, 'strict = false')],
  [
    'CI allowed to fail',
    WORKFLOW,
    false,
    (lines, _, at = step(lines)) =>
      at >= 0 && {
        at,
        lines: lines.toSpliced(at + 1, 0, `${' '.repeat(lines[at].indexOf('run:'))}continue-on-error: true`),
      },
  ],
  [
    'CI step dropped',
    WORKFLOW,
    false,
    (lines, _, at = step(lines)) =>
      at >= 0 && { at, lines: lines.with(at, lines[at].replace(/run: .*/, 'run: echo done')) },
  ],
];
