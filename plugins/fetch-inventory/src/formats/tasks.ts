// The tasks that a project's build files offer. Their command lines may hold secrets, so only names are taken.

import { stringOf } from '@keelson/plugin-kit/host';
import type { Entry } from '../entry.ts';
import type { Parse } from './configs.ts';
import { json, tableAt, toml } from './syntax.ts';

const scripts = (program: string, names: string[], prefix = `${program} `): Entry[] =>
  [...new Set(names)].map((name) => ({ kind: 'script', name: `${prefix}${name}`, needs: { program } }));

const captured = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);

export const packageScripts: Parse = (text, file) => {
  const manifest = json(text, file);
  const runner = /^(?:pnpm|yarn|bun)(?=@)/.exec(stringOf(manifest.packageManager) ?? '')?.[0] ?? 'npm';
  return scripts(runner, Object.keys(tableAt(manifest, 'scripts')), '');
};

export const denoTasks: Parse = (text, file) =>
  scripts('deno', Object.keys(tableAt(json(text, file), 'tasks')), 'deno task ');

export const miseTasks: Parse = async (text, file) =>
  scripts('mise', Object.keys(tableAt(await toml(text, file), 'tasks')), 'mise run ');

export const toxEnvironments: Parse = (text) => [
  ...(/^\[testenv\]/m.test(text) ? scripts('tox', ['tox'], '') : []),
  ...scripts('tox', captured(text, /^\[testenv:([\w.-]+)\]/gm), 'tox -e '),
];

export const makeTargets: Parse = (text) => {
  const targets = captured(text, /^(\w[\w ./-]{0,200}):(?!:?=)/gm).flatMap((names) => names.trim().split(/ +/));
  // A name with a dot or a slash is a file to build, not a task.
  return scripts(
    'make',
    targets.filter((name) => /^[\w-]+$/.test(name)),
  );
};

export const justRecipes: Parse = (text) =>
  scripts('just', captured(text, /^@?(?!(?:set|alias|export|import|mod) )([a-z][\w-]*)(?: [^:\n]{0,200})?:(?!=)/gim));

export const cargoTasks: Parse = async (text, file) => {
  const manifest = await toml(text, file);
  return 'package' in manifest || 'workspace' in manifest ? scripts('cargo', ['build', 'test']) : [];
};

export const cargoAliases: Parse = async (text, file) =>
  scripts('cargo', Object.keys(tableAt(await toml(text, file), 'alias')));

export const goTasks: Parse = (text) => (/^module\s/m.test(text) ? scripts('go', ['build', 'test', 'vet']) : []);

export const pythonTasks: Parse = async (text, file) => {
  const config = await toml(text, file);
  const namesAt = (...keys: string[]): string[] => Object.keys(tableAt(config, ...keys));
  const entryPoints = [...namesAt('project', 'scripts'), ...namesAt('tool', 'poetry', 'scripts')];
  return [
    ...entryPoints.map((name): Entry => ({ kind: 'script', name })),
    ...scripts('pdm', namesAt('tool', 'pdm', 'scripts')),
    ...scripts('hatch', namesAt('tool', 'hatch', 'envs', 'default', 'scripts'), 'hatch run '),
    ...scripts('task', namesAt('tool', 'taskipy', 'tasks')),
    ...scripts('tox', namesAt('tool', 'tox', 'env'), 'tox -e '),
    ...scripts('poe', namesAt('tool', 'poe', 'tasks')),
  ];
};
