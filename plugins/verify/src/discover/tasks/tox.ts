// tox and nox build an environment for each session. Their commands run in the project's own instead.
import { join } from 'node:path';
import type { ShellStep } from '@keelson/shell/checks';
import { typed } from '@keelson/shell/checks';
import { UNKNOWN } from '../ci/job.ts';
import { smallFile } from '../manifests.ts';
import { listOf, settingsAt, type Table, tableOf, textsOf } from '../site.ts';
import type { Task } from './tasks.ts';

const BASE = 'py';

/** Sections, each with its keys. */
function ini(text: string): Record<string, Record<string, string>> {
  const sections = text
    .replaceAll('\r\n', '\n')
    .replace(/^\s*[#;].*\n/gm, '')
    .replace(/\\\n\s*/g, ' ')
    .split(/^(?=\[)/m);
  return Object.fromEntries(
    sections.map((section) => [
      /^\[(.*)\]/.exec(section)?.[1],
      Object.fromEntries(
        [...section.matchAll(/^(\w+) *=(.*(?:\n+[ \t].*)*)/gm)].map(([, key, value]) => [key, value?.trim()]),
      ),
    ]),
  );
}

interface Tox {
  /** The environments with commands of their own. */
  named: string[];
  /** Those of them that a bare `tox` runs. */
  listed: string[];
  /** Every environment in its list. */
  all: string[];
  commands(env: string): string[];
}

const MAX_ENVS = 200;

/** The names in a list such as `py{39,310}-tests, lint`. Of a range such as `{10-13}`, the first stands for all. */
function generated(list: string): string[] {
  const spread = (name: string): string[] => {
    const [, before, options, after] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(name) ?? [];
    const each = (option: string): string[] => spread(before + option.trim().replace(/^(\d+)-\d*$/, '$1') + after);
    return options === undefined ? [name] : options.split(',').flatMap(each).slice(0, MAX_ENVS);
  };
  return (list.match(/(?:[^\s,{]|\{[^}]*\}){1,200}/g) ?? [])
    .filter((name) => name.split('{').length < 6)
    .flatMap(spread);
}

export function toxAt(folder: string): Tox | undefined {
  const text = smallFile(join(folder, 'tox.ini'));
  if (text?.includes('[testenv')) {
    const sections = ini(text);
    const namesOf = (title: string): string[] => generated(/^testenv:(.*)/.exec(title)?.[1] ?? '');
    const named = Object.keys(sections).flatMap((title) => (sections[title]?.commands ? namesOf(title) : []));
    const list = sections.tox?.envlist ?? sections.tox?.env_list ?? '';
    const commands = (env: string): string[] => {
      const own = Object.entries(sections).find(([title]) => namesOf(title).includes(env))?.[1].commands;
      const lines = (own ?? sections.testenv?.commands ?? '').replace(
        /\{\[(.+?)\](\w+)\}/g,
        (_, title, key) => sections[title]?.[key] ?? '',
      );
      return lines.split('\n').flatMap((line) => forFactors(line.trim(), env));
    };
    // With tox-gh-actions, CI runs only what that section gives to some interpreter.
    const mapped = sections['gh-actions'] ?? sections.gh;
    const chosen = mapped ? generated((mapped.python ?? '').replace(/^.*[:=]/gm, '')) : generated(list);
    return { named, commands, all: generated(list), listed: named.filter((env) => chosen.includes(env)) };
  }
  const settings = [
    settingsAt(join(folder, 'tox.toml')),
    tableOf(settingsAt(join(folder, 'pyproject.toml')), 'tool', 'tox'),
  ];
  const config = settings.find((table: Table) => table.env_run_base ?? table.env);
  if (!config) return undefined;
  const named = Object.keys(tableOf(config.env));
  const commands = (env: string): string[] => {
    const all = tableOf(config, 'env', env).commands ?? tableOf(config.env_run_base).commands;
    const word = (item: unknown): string[] => (typeof item === 'string' ? [item] : textsOf(tableOf(item).default));
    return (Array.isArray(all) ? all : []).map((command) =>
      listOf(command)
        .flatMap(word)
        .map((text) => (text.includes('{') ? text : typed([text])))
        .join(' '),
    );
  };
  const all = textsOf(config.env_list);
  return { named, commands, all, listed: named.filter((env) => all.includes(env)) };
}

/** A line may start with the factors that it is for: `lint,!docs: ruff check`. */
function forFactors(line: string, env: string): string[] {
  const [, condition, command = line] = /^([\w!{},.-]+): +(.*)/.exec(line) ?? [];
  const factors = env.split('-');
  const holds = (all: string): boolean =>
    all.split('-').every((factor) => factors.includes(factor.replace('!', '')) !== factor.startsWith('!'));
  return command && !command.startsWith('-') && (!condition || generated(condition).some(holds)) ? [command] : [];
}

function substituted(command: string, posargs: string): string {
  let text = command;
  for (let round = 0; round < 3; round++) {
    text = text.replace(/\{([^{}]*)\}/g, (_, inner: string) => {
      const [key = '', ...rest] = inner.split(':');
      if (key === 'posargs') return posargs || rest.join(':');
      if (key === 'env' || key === 'tty') return rest.slice(1).join(':');
      return /^env_?python$/.test(key) ? 'python' : /^tox_?(?:inidir|root)$/.test(key) ? '.' : key === '/' ? '/' : '\0';
    });
  }
  // An option that points into tox's own folders is left out. An operand cannot be.
  return text
    .replace(/^\S*\0\//, '')
    .replace(/ --?[\w-]+ (?!-)\S*\0\S*| -\S*\0\S*/g, '')
    .replace(/ \S*\0\S*/g, /\bpytest\b/.test(text) ? '' : ` ${UNKNOWN}`);
}

/** `--session=lint`, `-elint` */
function joinedValue(word: string, flag: RegExp): string[] {
  const [, name = '', value = ''] = /^(--[\w-]+(?==)|-\w)=?(.+)/.exec(word) ?? [];
  return flag.test(name) ? [value] : [];
}

const valuesOf = (words: string[], flag: RegExp): string[] =>
  words.flatMap((word, at) => (flag.test(words[at - 1] ?? '') ? word : joinedValue(word, flag)));

export function tox({ words, folder, variables }: ShellStep): Task | undefined {
  const config = toxAt(folder);
  if (!config || words.includes('--notest')) return { opens: true, scripts: [] };
  const withFactors = (factors: string): string[] => {
    const found = config.all.filter((env) => factors.split('-').every((factor) => env.split('-').includes(factor)));
    return found.length > 0 ? found : [factors];
  };
  const chosen = [
    ...[...valuesOf(words, /^-[em]$/), ...textsOf(variables.TOXENV ?? variables.TOX_ENV)].flatMap(generated),
    ...valuesOf(words, /^-f$/).flatMap(withFactors),
  ];
  const envs = chosen.length > 0 ? chosen : [BASE, ...config.listed];
  if (envs.length > 1)
    return {
      opens: true,
      scripts: envs.map((env) => ({ text: `tox -e ${typed([env])}`, variables: { TOXENV: '', TOX_ENV: '' } })),
    };
  const [env = BASE] = envs;
  const posargs = words.includes('--') ? typed(words.slice(words.indexOf('--') + 1)) : '';
  return {
    opens: true,
    name: env,
    scripts: config.commands(env).map((command) => ({ text: substituted(command, posargs) })),
  };
}

export function nox({ words, folder }: ShellStep): Task {
  const wanted = valuesOf(words, /^(?:-[se]|--sessions?)$/).map((name) => name.replace(/-[\d$].*|\(.*/, ''));
  const sessions = (smallFile(join(folder, 'noxfile.py')) ?? '').split(/^def /m).filter((text) => {
    const name = /^\w+/.exec(text)?.[0] ?? '';
    return wanted.length > 0 ? wanted.includes(name) : /^(?:tests?|lint)$/.test(name);
  });
  const calls = sessions.flatMap((text) => [...text.matchAll(/session\.run\(((?:\s*"[^"\n]*",?)+)\s*(.{0,40})/g)]);
  const texts = calls.map(([, list = '', next = '']) => {
    const text = typed([...list.matchAll(/"([^"]*)"/g)].map(([, word = '']) => word));
    // Python works out the other arguments. Only a test runner does without them.
    const isWhole = /^(?:\)|\w+=|\*session\.posargs)/.test(next) || /\bpytest\b/.test(text);
    return isWhole ? text : `${text} ${UNKNOWN}`;
  });
  return { opens: true, scripts: texts.map((text) => ({ text })) };
}
