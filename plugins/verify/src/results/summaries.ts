// Runners that end with a line such as "3 passed, 1 failed". A check that prints several has them added up.
import { type Counts, captures, type Reader, sum } from './tally.ts';

interface Format {
  /** Its first group holds the numbers, and is empty for "no tests". */
  summary: RegExp;
  failure: RegExp;
  /** Its output has this too. */
  opening?: RegExp;
  /** The parts of the output that list failures. */
  within?: RegExp;
  /** The default reads "3 passed". */
  counts?(summary: string): Partial<Counts>;
}

const WORDS: Record<keyof Counts, RegExp> = {
  passed: /(\d+) (?:passed|passing|xpassed)\b/g,
  failed: /(\d+) (?:failed|failing|errors?|timed out)\b/g,
  skipped: /(\d+) (?:skipped|todo|pending|ignored|xfailed|expected fail)\b/g,
};

const added = (text: string, pattern: RegExp): number =>
  captures(text, pattern).reduce((count, number) => count + Number(number), 0);

const inWords = (summary: string): Counts => ({
  passed: added(summary, WORDS.passed),
  failed: added(summary, WORDS.failed),
  skipped: added(summary, WORDS.skipped),
});

/** For runners that give a total, and the exceptions to it. */
const outOf =
  (all: RegExp, failing: RegExp, skipping: RegExp) =>
  (summary: string): Counts => {
    const [failed, skipped] = [added(summary, failing), added(summary, skipping)];
    return { passed: Math.max(added(summary, all) - failed - skipped, 0), failed, skipped };
  };

const FORMATS: Record<string, Format> = {
  vitest: {
    summary: /^ *Tests {2,}(\d+ \w.*\(\d+\)|no tests)$|^No test files found/gm,
    failure: /^ *FAIL {2}(.+)$/gm,
  },
  jest: {
    summary: /^Tests: +(.*\d+ total)$|^No tests found\b/gm,
    failure: /^ {2}● (?!Console$)(.+)$/gm,
  },
  mocha: {
    summary: /^ {2}(\d+ passing \(\w+\)(?:\n {2}\d+ (?:pending|failing))*)$/gm,
    failure: /^ {2}\d+\) ((?:\S.*\n {5,}){0,8}\S.*):$/gm,
  },
  ava: {
    summary: /^ {2}(\d+ tests? (?:passed|failed|skipped|todo))$/gm,
    failure: /^ {2}✘ \[fail\]: (.+)$/gm,
    counts: (summary) => inWords(summary.replace(/ tests?/, '')),
  },
  pytest: {
    summary:
      /^(?:=+ )?(\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?)(?:, \d+ [a-z ]+)*|no tests ran) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/gm,
    failure: /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/gm,
  },
  unittest: {
    summary: /^(Ran \d+ tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN).*)$/gm,
    failure: /^(?:FAIL|ERROR): (\w+ \(.+)$/gm,
    counts: outOf(/^Ran (\d+)/g, /(?:\(|, )(?:failures|errors)=(\d+)/g, /(?:skipped|expected failures)=(\d+)/g),
  },
  cargo: {
    summary: /^test result: \w+\. (.+)$/gm,
    failure: /^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$/gm,
  },
  nextest: {
    summary: /^ +Summary \[.*\] [\d/]+ tests? run: (.+)$/gm,
    failure: /^ +FAIL \[.*?\] (?:\(.*?\) )?(.+)$/gm,
  },
  bun: {
    summary:
      /^( +\d+ pass\n(?: +\d+ [\w() -]+\n| *snapshots: .*\n)*)Ran \d+ tests? across|^error: regex .* matched 0 tests/gm,
    failure: /^(?:\(fail\)|✗) (.+?)(?: \[[\d.]+m?s\])?$/gm,
    counts: (summary) => inWords(summary.replace(/(pass|fail)\b/g, '$1ed').replace(/skip\b/, 'skipped')),
  },
  deno: {
    summary: /^(?:ok|FAILED) \| (\d+ passed.*)$/gm,
    failure: /^(\S.*) => \S+:\d+:\d+$/gm,
  },
  playwright: {
    // Its lines have no mark of their own, so they count only after its opening.
    opening: /^Running \d+ tests? using \d+ workers?|^ {2}\d+ passed \([\d.]+m?[smh]\)$/m,
    summary: /^ {2}(\d+ (?:passed|failed|skipped|flaky|interrupted|did not run))(?: \([\d.]+m?[smh]\))?$/gm,
    failure: /^ {2}\d+\) ((?:\[.+?\] › )?\S+:\d+:\d+ › .+?)(?: ─+| *)$/gm,
    counts: (summary) => inWords(summary.replace('flaky', 'passed').replace(/interrupted|did not run/, 'skipped')),
  },
  jasmine: {
    summary: /^(\d+ specs?, \d+ failures?(?:, \d+ pending specs?)?)$/gm,
    failure: /^\d+\) (.+)\n {2}Message:$/gm,
    counts: outOf(/^(\d+)/g, /(\d+) failure/g, /(\d+) pending/g),
  },
  rspec: {
    summary: /^(\d+ examples?, \d+ failures?(?:, .+)?)$/gm,
    failure: /^rspec \S+ # (.+)$/gm,
    counts: outOf(/^(\d+)/g, /(\d+) (?:failure|error)/g, /(\d+) pending/g),
  },
  phpunit: {
    summary: /^(OK \(\d+ tests?, \d+ assertions?\)|Tests: \d+, Assertions: \d+.*\.)$|^No tests executed!$/gm,
    // Risky and skipped tests are listed in the same form.
    within: /^There (?:was|were) \d+ (?:failure|error)s?:$([\s\S]*?)^(?:--|FAILURES!|ERRORS!)$/gm,
    failure: /^\d+\) (\S+::\w+(?: with data set (?:#\d+|".*?"))?)/gm,
    counts: outOf(/^(?:OK \(|Tests: )(\d+)/g, /(?:Failures|Errors): (\d+)/g, /(?:Skipped|Incomplete): (\d+)/g),
  },
  dotnet: {
    summary:
      /^(?:(?:Passed|Failed|Skipped)! +- |Test summary: |Test run summary: .*\n|(?=Total tests: ))((?:\s*[\w ]+: +\d+(?:,|$))+)|^No test (?:is available in|matches the given)/gm,
    failure: /^(?: {2}Failed (\S.*?)(?: \[[<\d hms]+\])?|failed (.+) \([\d msh]+\))$/gm,
    counts: outOf(/total(?: tests)?: +(\d+)/gi, /failed: +(\d+)/gi, /skipped: +(\d+)/gi),
  },
  surefire: {
    summary:
      /^(?:\[\w+\] )?(Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$|^\[INFO\] (?:No tests to run|Tests are skipped)\.$/gm,
    failure: /^(?:\[ERROR\] )?(?!Tests run)(\S+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!$/gm,
    counts: outOf(/run: (\d+)/g, /(?:Failures|Errors): (\d+)/g, /Skipped: (\d+)/g),
  },
};

function reader({ summary, failure, opening, within, counts = inWords }: Format): Reader {
  return (output) => {
    const tally = opening?.test(output) === false ? undefined : sum(captures(output, summary).map(counts));
    if (!tally) return undefined;
    const names = [...(within ? captures(output, within).join('\n') : output).matchAll(failure)].map((groups) =>
      (groups.slice(1).find(Boolean) ?? '')
        .trim()
        .replace(/\s+/g, ' ')
        .replace(/:\d+:\d+ ›/, ' ›'),
    );
    return { ...tally, failures: names };
  };
}

export const SUMMARY_READERS: Reader[] = Object.values(FORMATS).map(reader);
