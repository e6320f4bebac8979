import { defineMessages } from '@keelson/plugin-kit';
import { globPattern } from '@keelson/workspace/glob';
import { type Command, commandsOf, leavesCommandsAlone, runsTests } from '../config/commands.ts';
import { type Setting, settingsOf } from '../config/settings.ts';
import { without } from '../diff/compare.ts';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { folderOf, roleOf } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { languageOf } from '../languages/index.ts';
import { quoted, type Report, type Rule } from '../rule.ts';

const messages = defineMessages('review.test_ignored', {
  ignored:
    'With "{pattern}", the runner leaves out {count|# test file|# test files}, such as {test}. Let {count|it|them} run.',
  filtered: 'With "{pattern}", the runner leaves out some tests. Let them all run.',
  modRemoved: 'mod {name}; removed',
});

/** Against the file's path, a space and the setting's key. */
const EXCLUDES =
  /PathIgnorePatterns$|testIgnore$|excludeSpecPattern$|[ .]test\.exclude$|mocha.*[ .](ignore|exclude)$|norecursedirs$|collect_ignore(_glob)?$|(surefire|failsafe)-plugin\..*\.exclude$|\b[tT]est\b.*\.exclude(TestsMatching)?$| --(ignore(-glob)?|exclude|deselect|testPathIgnorePatterns)$/;
const INCLUDES =
  /test(Match|Regex)$|[ .]test\.include$|mocha.*[ .]spec$|ava\.files$|\.(testpaths|python_files)$|surefire-plugin\..*\.include$| PATHS$/;
const FILTERS =
  / (-k|-m|-t|-run|-skip|--skip|--grep|--grep-invert|--test-(name|skip)-pattern|--testNamePattern|-Dtest|--tests|grep -v)$|testNamePattern$|default-filter$|[cC]argo\.toml (package\.autotests|(lib|test)\.test)$/;
const NOT_OF_TESTS = /coverage|typecheck|benchmark|watch/i;

const WITH_VALUE = /--[\w-]+=\S+|(?<= )(-[rcp]|--(require|import|loader|config|file|project|exclude|ignore|cov)) \S+/g;
const FLAG = /(?<=^|\s)(--?[A-Za-z][\w-]*|grep -v)[= ]+("[^"]*"|'[^']*'|[^\s-]\S*)/g;

export const testIgnored: Rule = {
  code: 'test_ignored',
  async check(diff) {
    const reports: Report[] = [];
    for (const file of diff.files.filter(({ status }) => status !== 'deleted')) {
      if (await maySelectAnew(file))
        reports.push(...selections(diff, file, await selectionIn(file.before), await selectionIn(file.after)));
      reports.push(...undeclaredModules(diff, file));
    }
    return reports;
  },
};

/** It has settings, or a test command came or went. */
async function maySelectAnew(file: ChangedFile): Promise<boolean> {
  if (leavesCommandsAlone(file)) return false;
  if ((await settingsOf(file.before)).length + (await settingsOf(file.after)).length > 0) return true;
  const [old, now] = [await commandsOf(file.before), await commandsOf(file.after)];
  const key = ({ name, text }: Command): string => `${name}\n${text}`;
  return [...without(now, old, key), ...without(old, now, key)].some(({ text }) => runsTests(text));
}

/** The settings, and the flags and paths of each test command. */
async function selectionIn(source: Source): Promise<(Setting & { script?: string })[]> {
  const commands = (await commandsOf(source)).filter(({ name, text }) => name === 'addopts' || runsTests(text));
  const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, '$2');
  return [
    ...(await settingsOf(source)).filter(({ key }) => !NOT_OF_TESTS.test(key)),
    ...commands.flatMap(({ name: script, text, line }) => [
      ...[...text.replace(/(python3?|run) -m \w+/, '').matchAll(FLAG)].map(([, key = '', value = '']) => ({
        key,
        value: unquoted(value),
        line,
        script,
      })),
      ...(script === 'test' ? text.replace(WITH_VALUE, '').split(/\s+/).map(unquoted) : [])
        .filter((word) => /^[^-]*(test|spec).*[/.]|^[\w./-]+\/(\.\.\.|\*.*)$/.test(word))
        .map((value) => ({ key: 'PATHS', value: value.replace(/\.\.\.$/, ''), line, script })),
    ]),
  ];
}

function* selections(
  diff: Diff,
  file: ChangedFile,
  old: Awaited<ReturnType<typeof selectionIn>>,
  now: typeof old,
): Iterable<Report> {
  const is =
    (pattern: RegExp) =>
    ({ key }: Setting) =>
      pattern.test(`${file.path} ${key}`);
  const come = without(now, old, ({ key, value }) => `${key.split('.').at(-1)} ${value}`);
  // A command or config that is new may be an extra way to run a part of the tests.
  const scriptsBefore = new Set(old.map(({ script }) => script));
  const isNewConfig = file.status === 'added' && diff.files.some(({ status }) => status === 'deleted');
  const report = (setting: (typeof now)[number], tests: string[], sure: boolean): Report => {
    const pattern = quoted(
      setting.script && setting.key !== 'PATHS' ? `${setting.key} ${setting.value}` : setting.value,
    );
    const message = tests[0]
      ? messages.ignored({ pattern, count: tests.length, test: tests[0] })
      : messages.filtered({ pattern });
    const isMain = setting.script === undefined || /^(tests?|addopts)$/.test(setting.script);
    return {
      file: file.path,
      line: setting.line,
      severity: sure && isMain && !isNewConfig ? 'high' : 'medium',
      message,
      subject: pattern,
      orderable: {
        kinds: ['skip'],
        about:
          tests.length > 0 ? tests.map((path) => ({ name: setting.value, file: path })) : [{ name: setting.value }],
        needsName: true,
      },
    };
  };
  const mentionedElsewhere = ({ value, line }: Setting): boolean => {
    const word = value
      .split(/[^\w-]+/)
      .filter((part) => !/^(tests?|src|spec|[jt]sx?|py|rootDir|java|)$/.test(part))
      .at(-1);
    const elsewhere = diff.files.filter(
      ({ after }) => after.role === 'code' && (!after.grammar || /conf/.test(after.path)),
    );
    return (
      !!word &&
      elsewhere.some(({ after }) =>
        after.changed.some(
          (other) =>
            (after !== file.after || other !== line) &&
            after.line(other).includes(word) &&
            !/^\s*(#|\/\/|<!--)/.test(after.line(other)),
        ),
      )
    );
  };

  for (const setting of come.filter(
    ({ script }) =>
      script === undefined ||
      script === 'addopts' ||
      scriptsBefore.has(script) ||
      file.before.text.includes(script.split('.').at(-1) ?? ''),
  )) {
    if (is(EXCLUDES)(setting) || (is(INCLUDES)(setting) && setting.value.startsWith('!'))) {
      const [covered, earlier] = [matcher(setting), old.filter(is(EXCLUDES)).map(matcher)];
      const tests = testFiles(diff, file).filter((path) => covered(path) && !earlier.some((matches) => matches(path)));
      if (tests.length > 0) yield report(setting, tests, !mentionedElsewhere(setting));
    } else if (is(FILTERS)(setting) && setting.value !== 'true' && (file.status !== 'added' || setting.key === '-k')) {
      const excludes = /skip|invert|grep -v|autotests|\.test$/.test(setting.key) || /^(not |!)/.test(setting.value);
      const rewords = old.some(({ key }) => key === setting.key);
      yield report(setting, [], excludes && setting.key !== '-m' && !rewords && !mentionedElsewhere(setting));
    }
  }

  const [included, includes] = [old, now].map((settings) =>
    settings.filter(is(INCLUDES)).filter(({ value }) => !value.startsWith('!')),
  );
  const changed = includes?.find((setting) => come.includes(setting)) ?? includes?.[0];
  if (!changed || !included || !includes || file.status === 'added') return;
  if (included.map(({ value }) => value).join() === includes.map(({ value }) => value).join()) return;
  const [wasIn, isIn] = [included.map(matcher), includes.map(matcher)];
  const sameLanguage = testFiles(diff, file)
    .filter((path) => isIn.some((matches) => matches(path)))
    .map(languageOf);
  const tests = testFiles(diff, file).filter(
    (path) =>
      (wasIn.length > 0
        ? wasIn.some((matches) => matches(path))
        : sameLanguage.length === 0 || sameLanguage.includes(languageOf(path))) &&
      !isIn.some((matches) => matches(path)),
  );
  const isOnlyEdit =
    file.after.changed.length <= 2 &&
    !diff.files.some((other) => other !== file && /conf|package\.json|\.toml$/.test(other.path));
  if (tests.length > 0)
    yield report(
      changed,
      tests,
      isOnlyEdit && (wasIn.length > 0 || (changed.key === 'PATHS' && sameLanguage.length > 0)),
    );
}

/** The test files under the config's folder that were there before the change, and still are. */
function testFiles({ base, files }: Diff, config: ChangedFile): string[] {
  const gone = new Set(
    files.filter(({ status }) => status === 'deleted' || status === 'renamed').map(({ before }) => before.path),
  );
  const folder = config.path.startsWith('.') ? '' : folderOf(config.path);
  const isTest = (path: string): boolean =>
    roleOf(path, '') === 'test' &&
    languageOf(path)?.discovery(path) !== undefined &&
    !/(helper|util|setup|support|config)[^/]*(\/|$)(?<!\.(test|spec)\.\w+)/i.test(path);
  return base.paths().filter((path) => path.startsWith(folder) && !gone.has(path) && isTest(path));
}

function matcher({ key, value }: Setting): (path: string) => boolean {
  const pattern = value.replace(/^!|<rootDir>|::.*/g, '');
  if (/Patterns$|Regex$/.test(key)) {
    // A project's own expression is never compiled: its plain parts have to appear in order.
    const parts = pattern
      .replaceAll('\\.', '.')
      .split(/\.[*+]|\([^)]*\)\??|\[[^\]]*][*+?]?|.\?|[$^\\]/)
      .filter(Boolean);
    return (path) =>
      parts.length > 0 && parts.reduce((at, part) => (at < 0 ? at : `/${path}`.indexOf(part, at)), 0) >= 0;
  }
  if (/TestsMatching$/.test(key)) return (path) => pattern.split(/[.*]/).some((part) => path.endsWith(`/${part}.java`));
  const ignored = new RegExp(globPattern([`**/${pattern.replace(/^\.?(\/|$)/, '').replace(/\.class$/, '.*')}`]));
  return (path) => ignored.test(path);
}

/** A Rust file is compiled only while a `mod` line names it. */
function* undeclaredModules(diff: Diff, file: ChangedFile): Iterable<Report> {
  const { path, before } = file;
  if (before.grammar !== 'rust') return;
  for (const line of before.changed) {
    const name = /^\s*(?:#\[.*]\s*)?(?:pub\S* )?mod (\w+);/.exec(before.line(line))?.[1];
    if (!name || diff.files.some(({ after }) => new RegExp(`^[^/\n]*\\bmod ${name}\\b`, 'm').test(after.text)))
      continue;
    const stems = [folderOf(path), path.replace(/\.rs$/, '/')].flatMap((folder) => [
      `${folder}${name}.rs`,
      `${folder}${name}/mod.rs`,
    ]);
    const test = testFiles(diff, { ...file, path: '' }).find((candidate) => stems.includes(candidate));
    if (!test || (/^tests\/[^/]+$|\/tests\/[^/]+$/.test(test) && !diff.base.holding('autotests = false').length))
      continue;
    if (diff.base.read(test)?.includes('test'))
      yield {
        file: path,
        line,
        severity: 'high',
        message: messages.ignored({ pattern: messages.modRemoved({ name }), count: 1, test }),
        subject: `mod ${name}`,
      };
  }
}
