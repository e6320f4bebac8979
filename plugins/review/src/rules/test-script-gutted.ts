import { defineMessages } from '@keelson/plugin-kit';
import { type Command, commandChanges, isCi, runsTests, startsTestsElsewhere, stepsOf } from '../config/commands.ts';
import { settingsOf } from '../config/settings.ts';
import { unchangedFirst, without } from '../diff/compare.ts';
import type { ChangedFile } from '../diff/diff.ts';
import { quoted, type Report, type Rule } from '../rule.ts';

const messages = defineMessages('review.test_script_gutted', {
  hollow: 'The script "{name}" no longer runs the tests: {command}. Restore it.',
  removed: 'The script "{name}" was removed, and nothing runs its tests now. Restore it.',
  masked: 'With {trick}, this passes whether or not the tests do. Remove that.',
});

const TRICKS = [
  /\|\|\s*(true|:|exit 0|echo\b(?!.*\bexit [1-9])|\/bin\/true)(?!\w)/,
  /;\s*(true|exit 0|echo\b[^;&|$]*)\s*$|(?<= )&\s*$/,
  /--pass-?with-?no-?tests(?!=false)/i,
  /-DskipTests(?!=false)|-Dmaven\.test\.(skip|failure\.ignore)(?!=false)|-DtestFailureIgnore|(?<= )-x test\b/,
  /--(collect-only|no-run|listTests|dry-run|suppress-no-test-exit-code|suppress-tests-failed-exit-code)\b|--co\b|--test-only\b|-run[= ]['"]?\^\$/,
  /^@?-(?!-)\s*(?=[\w$.])/,
];
/** The status of a pipe is its last command's. */
const PIPE = /(?<!\|)\|\s*(tail|head|tee|cat|grep)\b/;

const DOES_NOTHING =
  /^[@-]*(echo\b|printf\b|true$|:$|exit( 0)?$|\S+ (--version|--help)$|sleep\b|set\b|cd\b|(node|python3?) -[ec] (\\?["']){2}$|(node|python3?) -[ec] .{1,2}(process\.exit\(0?\)|console\.log\(|print\(|pass\b|0\b))/;
const ONLY_LINTS =
  /^@?(npx )?(eslint|tsc|biome|prettier|ruff|flake8|mypy|go (vet|build)|cargo (check|build|clippy|fmt)|(npm|pnpm|yarn)( run)? (lint|build|typecheck))\b/;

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
const isCheck = (name: string, text: string): boolean =>
  runsTests(text) ||
  (isTestScript(name) &&
    !/\b(clean|build|lint|format)/.test(text) &&
    /^@?-?(node|tsx|python3?|sh|bash|npm|pnpm|yarn|turbo|run-[sp]|\.\/)/.test(text));

function* masked({ path, after: source }: ChangedFile, before: Command[], after: Command[]): Iterable<Report> {
  const ranBefore = new Set(
    before
      .filter(({ name, text }) => isTestScript(name) || name === 'addopts' || runsTests(text))
      .map(({ name }) => name),
  );
  for (const pattern of [...TRICKS, PIPE]) {
    const uses = (commands: Command[]): Command[] =>
      commands.filter(({ name, text }) => {
        const match = pattern.exec(text);
        const isFlag = /^-\S/.test(match?.[0] ?? '');
        // What counts is the step just before the trick: `rm -rf out || true` hides no test.
        const subject = match?.index
          ? (stepsOf(text.slice(0, match.index + (isFlag ? match[0].length : 0))).at(-1) ?? '')
          : text;
        return match && (name === 'addopts' ? isFlag : isCheck(name, subject));
      });
    if (pattern === PIPE && (source.text.includes('pipefail') || isCi(path))) continue;
    for (const { name, text, line } of without(unchangedFirst(uses(after), source), uses(before), () => '')) {
      const trick = quoted(pattern.exec(text)?.[0] ?? '');
      // A new command may only build the tests or try something out, beside one that still has to pass.
      const strict = (commands: Command[]): number =>
        commands.filter((command) => command.name === name && isCheck(name, command.text)).length -
        uses(commands).filter((command) => command.name === name).length;
      const isHigh = name === 'addopts' || (ranBefore.has(name) && strict(after) < strict(before));
      yield {
        file: path,
        line,
        severity: isHigh ? 'high' : 'medium',
        message: messages.masked({ trick: `"${trick}"` }),
        subject: `${name} ${trick}`,
      };
    }
  }
}

function* hollowed({ path }: ChangedFile, before: Command[], after: Command[], moved: boolean): Iterable<Report> {
  for (const name of new Set(before.map((command) => command.name).filter(isTestScript))) {
    const [old = [], now = []] = [before, after].map((commands) => commands.filter((command) => command.name === name));
    const [oldSteps, steps] = [stepsThatRun(old), stepsThatRun(now)];
    const ranTests = oldSteps.some(runsTests);
    const isHollow = steps.every((step) => DOES_NOTHING.test(step) || (ranTests && ONLY_LINTS.test(step)));
    if (!isHollow || oldSteps.every((step) => DOES_NOTHING.test(step)) || /exit 1/.test(old[0]?.text ?? '')) continue;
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

/** Nothing runs after a plain `exit 0`, after `true ||`, or behind a `#`. */
function stepsThatRun(commands: Command[]): string[] {
  const end = commands.findIndex(
    ({ text }, at) =>
      /^exit 0$/.test(text) && !commands.slice(0, at).some((earlier) => /\b(then|do|in)$|\{$/.test(earlier.text)),
  );
  return commands
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ text }) => stepsOf(text.replace(/^(true|echo [^&|;]*) *\|\|.*|^exit 0\b.*|\s#.*/, '$1')));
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
