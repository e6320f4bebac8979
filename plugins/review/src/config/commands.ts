// The shell commands in a project's scripts, task files and CI. They are read, never run.
import { everyStep, readSteps, type ShellStep, startsTests } from '@keelson/shell/checks';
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

/** `flags` are those of the shell that runs it. */
export const stepsOf = (text: string, flags?: string): ShellStep[] =>
  everyStep(readSteps({ text: standalone(text), flags })).filter(({ words }) => words.length > 0);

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

/** The commonest edit of a workflow, which is not worth the YAML parser. */
function onlyBumpsActions({ path, before, after }: ChangedFile): boolean {
  const unpinned = ({ changedText }: Source): string => changedText.replace(/(\buses: [^@\n]+)@.*/g, '$1');
  return (
    isCi(path) &&
    before.changedText.includes('uses: ') &&
    unpinned(before) === unpinned(after) &&
    before.changed.join() === after.changed.join()
  );
}

/** The commands of every file that the change edits in place. */
export const commandChanges = once(async ({ files }: Diff) => {
  const all = await Promise.all(
    files
      .filter((file) => !onlyBumpsActions(file))
      .map(async (file) => ({ file, before: await commandsOf(file.before), after: await commandsOf(file.after) })),
  );
  return all.filter(({ before, after }) => before.length + after.length > 0);
});

/** Whether the change starts to run tests somewhere new, to which a lost command may have moved. */
export async function startsTestsElsewhere(diff: Diff): Promise<boolean> {
  return (await commandChanges(diff)).some(({ before, after }) => {
    const running = new Set(before.filter(({ text }) => runsTests(text)).map(({ name }) => name));
    return after.some(({ name, text }) => !running.has(name) && runsTests(text));
  });
}
