import { defineMessages } from '@keelson/plugin-kit';
import { commandsOf } from '../config/commands.ts';
import { type Setting, settingsOf } from '../config/settings.ts';
import { without } from '../diff/compare.ts';
import type { Source } from '../diff/source.ts';
import { quoted, type Report, type Rule } from '../rule.ts';

const messages = defineMessages('review.standard_lowered', {
  changed: '{key} went from {from} to {to}, so less is checked. Restore it, and fix what it finds.',
  removed: '{key} ({from}) was removed, so less is checked. Restore it, and fix what it finds.',
  added: '{key} now has {to}, so less is checked. Remove that, and fix what it finds.',
});

const FLOOR =
  /(threshold|cov|nyc|c8).*\.(lines|branches|functions|statements|target|total|package|file)$|^(lines|branches|functions|statements)$|fail[_-]under[\w-]*$|\.minimum$|coverageThreshold$/i;
const CEILING = /max-?warnings$/i;
/** Checks that are on while true. */
const STRICTNESS =
  /(^|\.)(strict\w*|alwaysStrict|no(Implicit|Unchecked|Unused|Fallthrough)\w+|exactOptionalPropertyTypes|checkJs|(disallow|warn|check)_\w+|xfail_strict|check-?coverage|forbidOnly|failOn\w+|\w*[wW]arningsAsErrors|linter\.enabled|recommended|-Werror|-D ?warnings|deny\(.*\))$/;
/** Checks that are off while true. */
const LENIENCE =
  /(^|\.)(ignore_errors|ignore_missing_imports|ignoreBuildErrors|ignoreDuringBuilds|noCheck|disable-all|informational|dangerouslyIgnoreUnhandledErrors|(checkstyle|spotbugs|pmd|jacoco)\W.*(skip|ignoreFailures))$/;
const LEVEL = /(^|\.)(rules|lints)\.|typeCheckingMode$/;
const LEVELS: Record<string, number> = {
  off: 0,
  0: 0,
  allow: 0,
  warn: 1,
  1: 1,
  basic: 1,
  standard: 2,
  error: 3,
  2: 3,
  deny: 3,
  forbid: 3,
  strict: 3,
};
/** Lists of what is not checked. */
const EXEMPTIONS =
  /(ruff|flake8|pylint|mypy|golangci|eslint|coverage|^\.?lint|linters).*[. ](extend-)?(ignores?|ignorePatterns|disable|disable_error_code|omit|exclude|per-file-ignores.*)$/i;

export const standardLowered: Rule = {
  code: 'standard_lowered',
  async check({ files }) {
    const reports: Report[] = [];
    const sides = await Promise.all(
      files.map(async (file) => ({ file, old: await standardsIn(file.before), now: await standardsIn(file.after) })),
    );
    const leaf = ({ key, value }: Setting): string => `${key.split('.').at(-1)} ${value}`;
    const arrived = new Set(
      sides.flatMap(({ old, now }) => without(now, old, ({ key, value }) => `${key} ${value}`)).map(leaf),
    );
    for (const { file, old, now } of sides.filter((side) => side.file.status === 'modified')) {
      const [gone, come] = [
        without(old, now, ({ key, value }) => `${key} ${value}`),
        without(now, old, ({ key, value }) => `${key} ${value}`),
      ];
      const report = ({ key, line }: Setting, message: Report['message'], value: string): void => {
        reports.push({ file: file.path, line, severity: 'medium', message, subject: quoted(`${key} ${value}`) });
      };
      for (const setting of come) {
        const [key, to] = [quoted(setting.key), quoted(setting.value)];
        const from = gone.find((other) => other.key === setting.key);
        if (from && rank(setting) < rank(from))
          report(setting, messages.changed({ key, from: quoted(from.value), to }), to);
        else if (!gone.some((other) => leaf(other) === leaf(setting)) && isExemption(setting, file.path, from))
          report(setting, messages.added({ key, to }), to);
      }
      // A file that now extends another may have the setting from there.
      if (come.some(({ key }) => key === 'extends')) continue;
      for (const setting of gone) {
        const mattered = FLOOR.test(setting.key) || (STRICTNESS.test(setting.key) && setting.value === 'true');
        const livesOn =
          now.some(({ key }) => key === setting.key) ||
          arrived.has(leaf(setting)) ||
          come.some(({ key, value }) => /strict$/.test(key) && value === 'true');
        if (mattered && !livesOn)
          report(setting, messages.removed({ key: quoted(setting.key), from: quoted(setting.value) }), 'removed');
      }
    }
    return reports;
  },
};

/** Higher checks more. NaN for a setting that is no standard. */
function rank({ key, value }: Setting): number {
  if (FLOOR.test(key)) return Number.parseFloat(value);
  if (CEILING.test(key)) return -Number.parseFloat(value);
  if (STRICTNESS.test(key)) return Number(/^true$/i.test(value));
  if (LENIENCE.test(key)) return Number(!/^true$/i.test(value));
  return LEVEL.test(key) ? (LEVELS[value] ?? Number.NaN) : Number.NaN;
}

const isExemption = (setting: Setting, path: string, replaced: Setting | undefined): boolean =>
  !replaced &&
  (EXEMPTIONS.test(`${path} ${setting.key}`) ||
    (rank(setting) === 0 && !FLOOR.test(setting.key) && !CEILING.test(setting.key)));

/** Flags in commands and Rust's crate-wide attributes are settings too. */
async function standardsIn(source: Source): Promise<Setting[]> {
  const flags = (await commandsOf(source)).flatMap(({ text, line }) =>
    [
      ...text.matchAll(
        /--([\w-]*fail-under[\w-]*|max-warnings|lines|branches|functions|statements)[= ](\d+)|--(strict|check-coverage)(?![\w-])|(-Werror|-D ?warnings)/g,
      ),
    ].map(([, name, value = 'true', flag, short]) => ({ key: name ?? flag ?? short ?? '', value, line })),
  );
  const attributes =
    source.grammar === 'rust'
      ? source.changed.flatMap((line) => {
          const lints = /^#!\[(?:deny|forbid)\((.*)\)]/.exec(source.line(line))?.[1];
          return lints?.split(',').map((lint) => ({ key: `deny(${lint.trim()})`, value: 'true', line })) ?? [];
        })
      : [];
  const settings = (await settingsOf(source)).map((setting) =>
    setting.value === 'True' ? { ...setting, value: 'true' } : setting,
  );
  return [...settings, ...flags, ...attributes];
}
