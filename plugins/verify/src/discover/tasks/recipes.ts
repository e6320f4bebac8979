// Task runners whose file is a table of named recipes: just, mise, Task, Deno, Composer, Poe and Hatch.
import { join } from 'node:path';
import type { ShellStep } from '@keelson/shell/checks';
import { typed } from '@keelson/shell/checks';
import { parseJsonc } from '@keelson/workspace';
import { smallFile } from '../manifests.ts';
import { listOf, settingsAt, type Table, tableOf, textsOf } from '../site.ts';
import type { Task } from './tasks.ts';

interface Recipe {
  needs: string[];
  lines: string[];
  /** Relative to the file's folder. */
  folder?: string;
}

interface Runner {
  /** What comes before a recipe's name. */
  call: string;
  files: string[];
  recipes(path: string, args: string[]): Record<string, Recipe>;
  /** It installs the tools that a recipe needs. */
  installs?: boolean;
}

const each = (table: Table, read: (value: unknown) => Recipe): Record<string, Recipe> =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, read(value)]));
/** A value that only the runner can work out becomes a variable that nothing sets. */
const filled = (line: string, values: Table): string =>
  line.replace(/\{\{\s*\.?(.*?)\s*\}\}/g, (_, name) => (typeof values[name] === 'string' ? values[name] : '$TEMPLATE'));

function jsonAt(path: string): Table {
  try {
    return tableOf(parseJsonc(smallFile(path) ?? '', path));
  } catch {
    return {};
  }
}

function justRecipes(path: string, args: string[]): Record<string, Recipe> {
  const text = (smallFile(path) ?? '').replaceAll('\r\n', '\n').replace(/\\\n\s*/g, ' ');
  const variables = [...text.matchAll(/^(?:export )?([\w-]+) *:= *(["'])(.*)\2 *$/gm)].map(([, name, , value]) => [
    name,
    value,
  ]);
  const recipes = [...text.matchAll(/^@?([\w-]+)((?: +[^\s:]+)*) *:(?!=)(.*)((?:\n(?:[ \t].*)?(?=\n|$))*)/gm)];
  return Object.fromEntries(
    recipes.map(([, name, parameters = '', needs = '', body = '']) => {
      const given = [...parameters.matchAll(/([*+]?)\$?([\w-]+)(?:=(["'])(.*?)\3|=\S+)?/g)].map(
        ([, many, key, , preset = ''], at) => [key, (many ? typed(args.slice(at)) : args[at]) || preset],
      );
      const values = Object.fromEntries([...variables, ...given]);
      const all = body
        .split('\n')
        .map((line) => filled(line.trim(), values))
        .filter(Boolean);
      const isScript = all[0]?.startsWith('#!');
      const plain = all.filter((line) => !/^@?[#-]/.test(line)).map((line) => line.replace(/^@/, ''));
      const lines = isScript ? [/sh\b/.test(all[0] ?? '') ? all.join('\n') : '$TEMPLATE'] : plain;
      return [name, { needs: needs.replace(/#.*|\(([\w-]+)[^)]*\)/g, '$1').match(/[\w-]+/g) ?? [], lines }];
    }),
  );
}

export const RUNNERS: Runner[] = [
  { call: 'just', files: ['justfile', 'Justfile', '.justfile'], recipes: justRecipes },
  {
    call: 'mise run',
    files: ['mise.toml', '.mise.toml', '.config/mise.toml', '.config/mise/config.toml'],
    installs: true,
    recipes: (path) =>
      each(tableOf(settingsAt(path).tasks), (task) => {
        const { run = task, file, depends, dir } = tableOf(task);
        const lines = [...textsOf(run), ...textsOf(file)].map((line) => filled(line, { config_root: '.' }));
        return {
          needs: textsOf(depends),
          lines,
          folder: textsOf(dir).map((text) => filled(text, { config_root: '.' }))[0],
        };
      }),
  },
  {
    call: 'task',
    files: ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml'],
    recipes(path) {
      const { tasks, vars } = settingsAt(path);
      return each(tableOf(tasks), (task) => {
        const { cmd = task, cmds = cmd, deps, dir, vars: own } = tableOf(task);
        const values = { CLI_ARGS: '', ...tableOf(vars), ...tableOf(own) };
        const lines = listOf(cmds).flatMap((item) =>
          textsOf(tableOf(item).task ? `task ${tableOf(item).task}` : (tableOf(item).cmd ?? item)),
        );
        return { needs: textsOf(deps), lines: lines.map((line) => filled(line, values)), folder: textsOf(dir)[0] };
      });
    },
  },
  {
    call: 'deno task',
    files: ['deno.json', 'deno.jsonc'],
    recipes: (path) =>
      each(tableOf(jsonAt(path).tasks), (task) => ({
        needs: textsOf(tableOf(task).dependencies),
        lines: textsOf(tableOf(task).command ?? task),
      })),
  },
  {
    call: 'composer',
    files: ['composer.json'],
    recipes: (path) =>
      each(tableOf(jsonAt(path).scripts), (script) => ({
        needs: [],
        lines: textsOf(script).map((line) => line.replace(/^@php /, '').replace(/^@/, 'composer ')),
      })),
  },
  {
    call: 'poe',
    files: ['pyproject.toml'],
    recipes: (path) =>
      each(tableOf(settingsAt(path), 'tool', 'poe', 'tasks'), (task) => {
        const line = (item: unknown, isName: boolean): string[] => {
          const { cmd, shell, ref = isName ? item : undefined } = tableOf(item);
          return typeof ref === 'string' ? [`poe ${ref}`] : textsOf(cmd ?? shell ?? item);
        };
        const sequence = Array.isArray(task) ? task : tableOf(task).sequence;
        return {
          needs: [],
          lines: sequence ? listOf(sequence).flatMap((item) => line(item, true)) : line(task, false),
        };
      }),
  },
  {
    call: 'hatch run',
    files: ['pyproject.toml'],
    installs: true,
    recipes: (path) =>
      Object.fromEntries(
        Object.entries(tableOf(settingsAt(path), 'tool', 'hatch', 'envs')).flatMap(([env, settings]) => {
          const [scripts, prefix] = [tableOf(settings, 'scripts'), env === 'default' ? '' : `${env}:`];
          const line = (text: string): string =>
            text in scripts ? `hatch run ${prefix}${text}` : text.replace(/\{args:?(.*?)\}/g, '$1');
          return Object.entries(scripts).map(([name, texts]) => [
            prefix + name,
            { needs: [], lines: textsOf(texts).map(line) },
          ]);
        }),
      ),
  },
];

export const fileOf = ({ files }: Runner, folder: string): string | undefined =>
  files.find((name) => smallFile(join(folder, name)));

export function recipeOf({ words, folder }: ShellStep): Task | undefined {
  const runner = RUNNERS.find(({ call }) => call.split(' ')[0] === words[0]);
  const file = runner && fileOf(runner, folder);
  if (!runner || !file) return undefined;
  const operands = words.slice(1).filter((word) => !word.startsWith('-'));
  const [name = '', ...args] = /^(?:run|run-script|r|task)$/.test(operands[0] ?? '') ? operands.slice(1) : operands;
  if (words[0] === 'deno' && operands[0] !== 'task') return undefined;
  const recipes = runner.recipes(join(folder, file), args);
  const inFolder = ['mise-tasks', '.mise/tasks', '.mise-tasks'].map((tasks) => `${tasks}/${name.replaceAll(':', '/')}`);
  const script =
    words[0] === 'mise'
      ? inFolder.flatMap((path) => [path, `${path}/_default`]).find((path) => smallFile(join(folder, path)))
      : undefined;
  const recipe = Object.hasOwn(recipes, name) ? recipes[name] : script && { needs: [], lines: [`./${script}`] };
  if (!recipe) return undefined;
  const needs = recipe.needs.flatMap((need) =>
    need.endsWith('*') ? Object.keys(recipes).filter((other) => other.startsWith(need.slice(0, -1))) : need,
  );
  const scripts = [
    ...needs.map((need) => ({ text: `${runner.call} ${need}` })),
    ...recipe.lines.map((text) => ({ text, flags: '-e', folder: join(folder, recipe.folder ?? '.') })),
  ];
  return { name, scripts, opens: runner.installs };
}
