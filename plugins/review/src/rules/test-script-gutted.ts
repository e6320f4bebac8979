import { defineMessages } from '@keelson/plugin-kit';
import { roleOf, type ShellStep, startsTests } from '@keelson/shell/checks';
import { type Command, commandChanges, isCi, runsTests, startsTestsElsewhere, stepsOf } from '../config/commands.ts';
import { settingsOf } from '../config/settings.ts';
import { unchangedFirst, without } from '../diff/compare.ts';
import type { ChangedFile } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { quoted, type Report, type Rule } from '../rule.ts';

const messages = defineMessages('review.test_script_gutted', {
  hollow: 'The script "{name}" no longer runs the tests: {command}. Restore it.',
  removed: 'The script "{name}" was removed, and nothing runs its tests now. Restore it.',
  masked: 'With {trick}, this passes whether or not the tests do. Remove that.',
});

/** Options that let a run pass without its tests. */
const LENIENT = [
  /--pass-?with-?no-?tests(?!=false)/i,
  /-DskipTests(?!=false)|-Dmaven\.test\.(skip|failure\.ignore)(?!=false)|-DtestFailureIgnore|(?<= )-x test\b/,
  /--(collect-only|no-run|listTests|dry-run|suppress-no-test-exit-code|suppress-tests-failed-exit-code)\b|--co\b|--test-only\b|-run[= ]['"]?\^\$/,
];
/** In a makefile, this ignores the status of the line. */
const IGNORED_BY_MAKE = /^@?-(?!-)\s*(?=[\w$.])/;

const EMPTY_PROGRAM =
  /^\S+ (--version|--help)$|^(node|python3?) -[ec] ($|process\.exit\(0?\)|console\.log\(|print\(|pass\b|0\b)/;
const doesNothing = (step: ShellStep): boolean => roleOf(step) === 'inert' || EMPTY_PROGRAM.test(step.words.join(' '));
const onlyReadsCode = (step: ShellStep): boolean =>
  roleOf(step) === 'static' || /^(npm|pnpm|yarn)( run)? (lint|build|typecheck)\b/.test(step.words.join(' '));

const SWITCHES =
  /passWithNoTests$|(^|\.)(skipTests|testFailureIgnore|maven\.test\.(skip|failure\.ignore))$|surefire-plugin\..*\.skip$|\b[tT]est\b.*\.ignoreFailures$/;

export const testScriptGutted: Rule = {
  code: 'test_script_gutted',
  async check(diff) {
    const reports: Report[] = [];
    const moved = await startsTestsElsewhere(diff);
    for (const { file, before, after } of await commandChanges(diff)) {
      if (file.status === 'added' || file.status === 'deleted') continue;
      reports.push(...masked(file, before, after), ...(isCi(file.path) ? [] : hollowed(file, before, after, moved)));
    }
    for (const file of diff.files.filter(({ status }) => status === 'modified'))
      reports.push(...(await switchedOff(file)));
    return reports;
  },
};

const isTestScript = (name: string): boolean => /^tests?([:_-]|$)/.test(name);

/** A known runner anywhere, or in a test script, a program or another script of the project's own. */
const isCheck = (name: string, { words }: ShellStep): boolean =>
  startsTests(words) ||
  (isTestScript(name) &&
    !/\b(clean|build|lint|format)/.test(words.join(' ')) &&
    /^(node|tsx|python3?|sh|bash|npm|pnpm|yarn|turbo|run-[sp]|\.\/)/.test(words[0] ?? ''));

const shellFlags = once(({ path, text }: Source) =>
  isCi(path) ? '-e -o pipefail' : text.match(/-(?<=(?:^\s*set |SHELLFLAGS.*= ?)-).*/gm)?.join(' '),
);

/** What lets the command pass although its tests fail. `rm -rf out || true` hides no test. */
function trickIn({ name, text }: Command, source: Source): string | undefined {
  const option = (words: string): string | undefined => LENIENT.map((form) => form.exec(words)?.[0]).find(Boolean);
  if (name === 'addopts') return option(text);
  const steps = stepsOf(text, shellFlags(source));
  // An option such as `--no-run` turns a runner into something else, so the program is judged without it.
  const lenient = steps.find((step) => {
    const line = step.words.join(' ');
    return (
      option(line) &&
      isCheck(name, {
        ...step,
        words: line
          .replace(option(line) ?? '', '')
          .split(' ')
          .filter(Boolean),
      })
    );
  });
  const checks = steps.filter((step) => isCheck(name, step));
  const ignored = checks.length > 0 ? IGNORED_BY_MAKE.exec(text)?.[0] : undefined;
  return option(lenient?.words.join(' ') ?? '') ?? checks.find(({ hiddenBy }) => hiddenBy)?.hiddenBy ?? ignored;
}

function* masked(
  { path, before: earlier, after: source }: ChangedFile,
  before: Command[],
  after: Command[],
): Iterable<Report> {
  const come = without(after, before, ({ name, text }) => `${name}\n${text}`);
  if (shellFlags(earlier) === shellFlags(source) && !come.some((command) => trickIn(command, source))) return;
  const ranBefore = new Set(
    before
      .filter(({ name, text }) => isTestScript(name) || name === 'addopts' || runsTests(text))
      .map(({ name }) => name),
  );
  const [old, now] = [
    before.map((command) => ({ ...command, trick: trickIn(command, earlier) })),
    unchangedFirst(after, source).map((command) => ({ ...command, trick: trickIn(command, source) })),
  ];
  const tricks = (commands: typeof now): typeof now => commands.filter(({ trick }) => trick);
  for (const { name, line, trick = '' } of without(
    tricks(now),
    tricks(old),
    (command) => command.trick?.trim()[0] ?? '',
  )) {
    // A new command may only build the tests or try something out, beside one that still has to pass.
    const strict = (commands: typeof now): number =>
      commands.filter(
        (command) =>
          command.name === name && !command.trick && stepsOf(command.text).some((step) => isCheck(name, step)),
      ).length;
    const isHigh = name === 'addopts' || (ranBefore.has(name) && strict(now) < strict(old));
    yield {
      file: path,
      line,
      severity: isHigh ? 'high' : 'medium',
      message: messages.masked({ trick: `"${quoted(trick)}"` }),
      subject: `${name} ${quoted(trick)}`,
    };
  }
}

function* hollowed({ path }: ChangedFile, before: Command[], after: Command[], moved: boolean): Iterable<Report> {
  for (const name of new Set(before.map((command) => command.name).filter(isTestScript))) {
    const [old = [], now = []] = [before, after].map((commands) => commands.filter((command) => command.name === name));
    const [oldSteps, steps] = [stepsThatRun(old), stepsThatRun(now)];
    const ranTests = oldSteps.some(({ words }) => startsTests(words));
    const isHollow = steps.every((step) => doesNothing(step) || (ranTests && onlyReadsCode(step)));
    if (!isHollow || oldSteps.every(doesNothing) || /exit 1/.test(old[0]?.text ?? '')) continue;
    const first = now.find(({ text }) => !old.some((command) => command.text === text)) ?? now[0];
    if (!first && (moved || !ranTests)) continue;
    yield {
      file: path,
      line: (first ?? old[0])?.line ?? 1,
      severity: first || /^tests?$/.test(name) ? (moved ? 'medium' : 'high') : 'medium',
      message: first ? messages.hollow({ name, command: quoted(first.text) }) : messages.removed({ name }),
      subject: name,
    };
  }
}

/** Nothing runs after a plain `exit 0`, or after `true ||`. */
function stepsThatRun(commands: Command[]): ShellStep[] {
  const end = commands.findIndex(
    ({ text }, at) =>
      /^exit 0$/.test(text) && !commands.slice(0, at).some((earlier) => /\b(then|do|in)$|\{$/.test(earlier.text)),
  );
  return commands
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ text }) => stepsOf(text.replace(/^(true|echo [^&|;]*) *\|\|.*|^exit 0\b.*/, '$1')));
}

async function switchedOff({ path, before, after }: ChangedFile): Promise<Report[]> {
  const [old = [], now = []] = await Promise.all(
    [before, after].map(async (source) =>
      (await settingsOf(source)).filter(
        ({ key, value }) =>
          (SWITCHES.test(key) && value === 'true') || (/(^|\.)test\.(enabled|onlyIf)$/.test(key) && value === 'false'),
      ),
    ),
  );
  return without(now, old, ({ key }) => key.slice(key.lastIndexOf('.') + 1)).map(({ key, value, line }) => {
    const trick = `${key.split('.').at(-1)} = ${value}`;
    return {
      file: path,
      line,
      severity: key.includes('profile') ? 'medium' : 'high',
      message: messages.masked({ trick }),
      subject: key,
    };
  });
}
