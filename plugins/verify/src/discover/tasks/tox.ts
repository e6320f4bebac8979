// tox and nox build an environment for each session. Their commands run in the project's own instead.
import { join } from 'node:path';
import type { ShellStep } from '@keelson/shell/checks';
import { typed } from '@keelson/shell/checks';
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
  commands(env: string): string[];
}

export function toxAt(folder: string): Tox | undefined {
  const text = smallFile(join(folder, 'tox.ini'));
  if (text?.includes('[testenv')) {
    const sections = ini(text);
    const namesOf = (title: string): string[] => /^testenv:\{?(.*?)\}?$/.exec(title)?.[1]?.split(/, */) ?? [];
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
    return {
      named,
      commands,
      listed: sections['gh-actions'] || sections.gh ? [] : named.filter((env) => list.split(/[\s,]+/).includes(env)),
    };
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
  return { named, commands, listed: named.filter((env) => textsOf(config.env_list).includes(env)) };
}

/** A line may start with the factors that it is for: `lint,!docs: ruff check`. */
function forFactors(line: string, env: string): string[] {
  const [, condition, command = line] = /^([\w!{},.-]+): +(.*)/.exec(line) ?? [];
  const factors = env.split('-');
  const holds = (all: string): boolean =>
    all.split('-').every((factor) => factors.includes(factor.replace('!', '')) !== factor.startsWith('!'));
  return command && !command.startsWith('-') && (!condition || condition.split(',').some(holds)) ? [command] : [];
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
  // An option that points into tox's own folders is left out.
  return text.replace(/^\S*\0\//, '').replace(/ (?:--?[\w-]+ )?(?!-)\S*\0\S*| -\S*\0\S*/g, '');
}

const valuesOf = (words: string[], flag: RegExp): string[] =>
  words.flatMap((word, at) =>
    flag.test(words[at - 1] ?? '') ? word : flag.test(word.split('=')[0] ?? '') ? (word.split('=')[1] ?? []) : [],
  );

export function tox({ words, folder, variables }: ShellStep): Task | undefined {
  const config = toxAt(folder);
  if (!config || words.includes('--notest')) return { opens: true, scripts: [] };
  const chosen = [...valuesOf(words, /^-[efm]$/), ...textsOf(variables.TOXENV ?? variables.TOX_ENV)].flatMap((list) =>
    list.split(',').filter(Boolean),
  );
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
  const calls = sessions.flatMap((text) => [...text.matchAll(/session\.run\(((?:\s*"[^"\n]*",?)+)/g)]);
  const texts = calls.map(([, list = '']) => typed([...list.matchAll(/"([^"]*)"/g)].map(([, word = '']) => word)));
  return { opens: true, scripts: texts.map((text) => ({ text })) };
}
