// The shell commands in a project's scripts, task files and CI. They are read, never run.
import { everyStep, readSteps, type ShellStep, startsTests } from '@keelson/shell/checks';
import { without } from '../diff/compare.ts';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { fileName } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { settingsOf } from './settings.ts';

export interface Command {
  /** Of its script, target or job. */
  name: string;
  text: string;
  line: number;
  /** In CI: the setting that lets it fail, or keeps it from running. */
  excuse?: { text: string; line: number };
}

export const isCi = (path: string): boolean =>
  /^(\.github\/(workflows|actions)|\.circleci|\.buildkite)\/.*\.ya?ml$|^(\.gitlab-ci|\.travis|azure-pipelines|bitbucket-pipelines)\.ya?ml$/.test(
    path,
  );

const MAX_READ = 2_000;

/** One line of a recipe or script as shell that stands alone. `$(GO)` is taken to be the program of that name. */
const standalone = (text: string): string =>
  text
    .slice(0, MAX_READ)
    .replace(/^[@-]+\s*|^(?:if|then|else|do) |; *(?:then|do)$/g, '')
    .replace(/\$?\{\{.*?}}/g, 'x')
    .replace(/\$[({]([A-Z_]+)[)}]/g, (_, name: string) => name.toLowerCase());

/** Both sides of a file have mostly the same commands, and several rules read each. */
const known = new Map<string, ShellStep[]>();
const MAX_KNOWN = 5_000;

/** `flags` are those of the shell that runs it. */
export function stepsOf(text: string, flags?: string): ShellStep[] {
  const key = `${flags}\n${text}`;
  const steps =
    known.get(key) ?? everyStep(readSteps({ text: standalone(text), flags })).filter(({ words }) => words.length > 0);
  if (known.size >= MAX_KNOWN) known.clear();
  known.set(key, steps);
  return steps;
}

export const runsTests = (text: string): boolean => stepsOf(text).some(({ words }) => startsTests(words));

export const commandsOf = once(async (source: Source): Promise<Command[]> => {
  const { path, text, lines, role } = source;
  const name = fileName(path);
  if (!text || (role !== 'code' && role !== 'test')) return [];
  if (isCi(path)) return (await import('./yaml.ts')).ciCommands(text);
  if (/^((GNU)?makefile|\.?justfile)$|\.mk$/i.test(name)) return recipes(lines);
  if (/\.(sh|bash)$|^\.husky\//.test(path) || /^#!.*\b(ba)?sh\b/.test(text)) {
    const script = /^(run[_-]?)?tests?(\.|$)/.test(name) ? 'test' : name;
    return joined(lines)
      .map((command) => ({ ...command, name: script }))
      .filter((command) => /^[^#]/.test(command.text));
  }
  return (await settingsOf(source)).flatMap(({ key, value, line }) => {
    const script =
      /(?:^|\.)(?:scripts|tasks)\.(.+?)(\.(cmds?|shell))?$/.exec(key)?.[1] ??
      (/^testenv\.commands$/.test(key) ? 'test' : /\.(addopts|commands)$/.exec(key)?.[1]);
    return script ? { name: script, text: value, line } : [];
  });
});

/** With continued lines put together. */
function joined(lines: string[]): { text: string; line: number; indented: boolean }[] {
  const commands: ReturnType<typeof joined> = [];
  for (const [index, text] of lines.entries()) {
    const last = commands.at(-1);
    if (last?.text.endsWith('\\')) last.text = `${last.text.slice(0, -1)} ${text.trim()}`;
    else commands.push({ text: text.trim(), line: index + 1, indented: /^\s/.test(text) });
  }
  return commands;
}

/** A target's prerequisites count as a command that makes them. */
function recipes(lines: string[]): Command[] {
  let name = '';
  return joined(lines).flatMap(({ text, line, indented }) => {
    const [, target, needs = ''] = (!indented && /^@?([\w./-]+)[^:=#]*:(?!=)([^#]*)/.exec(text)) || [];
    if (target) name = target;
    if (target) return needs.trim() && !name.startsWith('.') ? { name, text: `make ${needs.trim()}`, line } : [];
    return indented && name && /^[^#]/.test(text) ? { name, text, line } : [];
  });
}

const USES = /(?<=^[- ]*uses: *)[^@\s]+/;
/** A comment, a version in a list, or a setting that is no command and switches none off. */
const INERT =
  /^(#|- ["']?[\w.-]*\d[\w.-]*["']?$|(with|env|permissions|strategy|matrix|concurrency):$|(- )?(?!(run|script|commands?|uses|bash|continue-on-error|continueOnError|allow_failure|soft_fail|if|when):)[\w.-]+: +(?![{&*#]|\[.*:)\S)/;

/** The commonest edits of a workflow, to versions and options, are not worth the YAML parser. */
export function leavesCommandsAlone({ path, before, after }: ChangedFile): boolean {
  const telling = (source: Source): string =>
    source.changed
      .map((line) => source.line(line).trim())
      .flatMap((text) => USES.exec(text)?.[0] ?? (INERT.test(text) ? [] : '\0'))
      .join();
  return isCi(path) && isCi(before.path) && !telling(after).includes('\0') && telling(before) === telling(after);
}

/** The commands of every file that the change edits in place. */
export const commandChanges = once(async ({ files }: Diff) => {
  const all = await Promise.all(
    files
      .filter((file) => !leavesCommandsAlone(file))
      .map(async (file) => ({ file, before: await commandsOf(file.before), after: await commandsOf(file.after) })),
  );
  return all.filter(({ before, after }) => before.length + after.length > 0);
});

/** Whether the change starts to run tests somewhere new, to which a lost command may have moved. */
export async function startsTestsElsewhere(diff: Diff): Promise<boolean> {
  return (await commandChanges(diff)).some(({ before, after }) => {
    const come = without(after, before, ({ name, text }) => `${name}\n${text}`);
    return come.some(
      ({ name, text }) => runsTests(text) && !before.some((old) => old.name === name && runsTests(old.text)),
    );
  });
}
