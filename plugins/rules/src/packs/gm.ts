// The code disciplines of gm (AnEntrypoint), as rules. They are one team's taste, so none is on by default.

const CODE = '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,py,go,rs,java,c,h,cc,cpp,cs,rb,php}';
const SLASH_COMMENTED = '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,go,rs,java,c,h,cc,cpp,cs,php}';
const SCRIPTS = '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}';
const TESTS = [
  '**/*.{test,spec}.*',
  '**/test_*.py',
  '**/*_test.{go,py}',
  '**/{test,tests,__tests__,__mocks__,fixtures}/**',
  '*/**/test.js',
];

const rule = (description: string, paths: string[], check: string[], body: string): string =>
  [
    '---',
    `description: ${description}`,
    'paths:',
    ...paths.map((glob) => `  - "${glob}"`),
    ...(check.length > 0 ? ['check:'] : []),
    ...check.map((line) => `  ${line}`),
    '---',
    '',
    body,
    '',
  ].join('\n');

export const GM: Record<string, string> = {
  'file-cap.md': rule(
    'A source file has at most 200 lines.',
    [CODE],
    ['maxLines: 200'],
    'Keep each source file to 200 lines. Split a module by job. In `test.js`, merge groups and drop repeats instead.',
  ),
  'single-test-file.md': rule(
    'All tests are in test.js at the top of the project.',
    TESTS,
    ['noNewFiles: true'],
    'Add assertions to the top-level `test.js`, against the real system. Add no other test file, mock or fixture.',
  ),
  'no-comments.md': rule(
    'Code has no comments.',
    [SLASH_COMMENTED],
    [String.raw`pattern: '^\s*(//(?!/ *<|go:|#)|/\*(?!!))|[;{},)]\s+(//|/\*)\s[^''"]*$'`],
    'Write no comments. Let a name say it.',
  ),
  'no-hash-comments.md': rule(
    'Code has no comments.',
    ['**/*.{py,rb}'],
    [String.raw`pattern: '^\s*#(?!!| *(-\*-|frozen_string_literal))|\S  +# [^''"]*$'`],
    'Write no comments. Let a name say it.',
  ),
  'changelog.md': rule(
    'A change to code has an entry in CHANGELOG.md.',
    [CODE],
    ['alsoChange: CHANGELOG.md'],
    'Add one entry to `CHANGELOG.md` for each commit.',
  ),
  'agents-md.md': rule(
    'What is learned goes into memory, and not into AGENTS.md.',
    ['AGENTS.md'],
    [String.raw`pattern: '\S'`],
    'Add nothing to `AGENTS.md`. Store the fact with `keelson memorize "<fact>"`.',
  ),
  'least-code.md': rule(
    'Write code only where nothing that exists will do.',
    [CODE],
    [],
    [
      '- Prefer, in this order: what the language has, a library, a table or pipeline, and only then new logic.',
      '- Search for the job with `keelson codesearch` first. Extend what you find, and never copy it.',
      '- Let a failure show. Do not hide it behind a default.',
    ].join('\n'),
  ),
  'debug-surfaces.md': rule(
    'State is shown at /debug/<subsystem> or in window.__debug, and not with console.log.',
    [SCRIPTS, '!test.js'],
    [
      String.raw`pattern: '\bconsole\.log\('`,
      String.raw`when: '\bcreateServer\(|\b(app|server)\.listen\('`,
      'require: /debug/',
    ],
    [
      '- A server gives each subsystem a `/debug/<subsystem>` route, and logs `{subsystem, severity, ts}`.',
      '- A page registers each module in `window.__debug` when it mounts.',
    ].join('\n'),
  ),
};
