// Packages that Python imports and that no declared dependency brings.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { readText } from '@keelson/workspace';
import type { Need } from '../needs/read.ts';
import { foldersAbove, type View } from '../view.ts';
import type { Undeclared } from './javascript.ts';
import { ALWAYS_THERE, PROVIDERS } from './python-names.ts';

const MANIFEST =
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|[^/]*requirements[^/]*(?:\/[^/]+)?\.(?:txt|in)|environment\.ya?ml)$/;
const ALSO_INSTALLS =
  /(?:^|\/)(?:tox\.ini|noxfile\.py|(?:uv|poetry|pdm|Pipfile)\.lock|Dockerfile)$|^\.github\/workflows\//;
const DECLARES = /^\[project\]|dependencies|install_requires/m;

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');

interface Distribution {
  name: string;
  folder: string;
}

const entries = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Those of the project's own environment, or else of this machine's Python. */
function installedFor(root: string, from: string): Distribution[] {
  const environments = [
    ...foldersAbove(from).flatMap((top) => ['.venv', 'venv'].map((name) => join(root, top, name))),
    process.env.VIRTUAL_ENV,
  ];
  const own = environments.find((folder) => folder && existsSync(join(folder, 'pyvenv.cfg')));
  const ask = ['-I', '-c', 'import sys;print(*sys.path,sep="\\n")'];
  const sites = own
    ? [
        ...entries(join(own, 'lib')).map((version) => join(own, 'lib', version, 'site-packages')),
        join(own, 'Lib', 'site-packages'),
      ]
    : (spawnSync('python3', ask, { cwd: tmpdir(), encoding: 'utf8', timeout: 20_000 }).stdout ?? '').split(/\r?\n/);
  return sites
    .filter((site) => site.endsWith('-packages'))
    .flatMap((site) =>
      entries(site).flatMap((entry) =>
        /\.(?:dist|egg)-info$/.test(entry)
          ? { name: plain(entry.replace(/-\d.*|\.egg-info$/, '')), folder: join(site, entry) }
          : [],
      ),
    );
}

const fileOf = ({ folder }: Distribution, ...names: string[]): string =>
  names.map((name) => (existsSync(join(folder, name)) && readText(join(folder, name))) || '').join('\n');

/** The declared distributions that are installed, with all that they may require. */
function broughtBy(words: Set<string>, installed: Distribution[]): Set<Distribution> {
  const brought = new Set(installed.filter(({ name }) => words.has(name)));
  for (const each of brought) {
    const required = `${fileOf(each, 'METADATA')}\n${fileOf(each, 'requires.txt').replace(/^/gm, 'Requires-Dist: ')}`;
    for (const [, name = '', extra] of required.matchAll(
      /^Requires-Dist: *([\w.-]+)(?:.*extra *== *["']([\w-]+))?/gm,
    )) {
      const found = (!extra || words.has(plain(extra))) && installed.find((other) => other.name === plain(name));
      if (found) brought.add(found);
    }
  }
  return brought;
}

export function undeclaredModule(view: View, { kind, name: dotted }: Need, from: string): Undeclared | undefined {
  const [name = ''] = dotted.split('.');
  if (kind !== 'python' || !/^[a-z]\w*$/i.test(name) || ALWAYS_THERE.has(name)) return undefined;
  const own = new RegExp(`(?:^|/)${name}(?:/|\\.(?:py[ix]?|proto)$)`);
  const { paths } = view;
  if (/_pb2/.test(name) || paths.some((path) => own.test(path))) return undefined;
  const manifests = paths.filter((path) => MANIFEST.test(path));
  const manifest = manifests
    .filter((path) => foldersAbove(from).includes(posix.dirname(path).replace(/\/?requirements$/, '') || '.'))
    .findLast((path) => !/toml$|cfg$/.test(path) || DECLARES.test(view.text(path) ?? ''));
  if (!manifest) return undefined;

  // A script may declare its own, in a comment.
  const inline = /^# \/\/\/ script$[\s\S]*?^# \/\/\/$/m.exec(view.text(from) ?? '')?.[0];
  const texts = view.texts([...manifests, ...paths.filter((path) => ALSO_INSTALLS.test(path))].slice(0, 60));
  const wanted = PROVIDERS[plain(name)] ?? plain(name);
  const declarations = [inline, ...texts].join('\n');
  if (new RegExp([...wanted].join('[-_.]*'), 'i').test(declarations)) return undefined;
  if (view.baseMentions(`^[[:space:]]*(import|from) ${name}([ .,]|[[:space:]]*$)`, ['*.py'])) return undefined;

  const words = new Set(declarations.match(/[a-z][\w.-]*/gi)?.map(plain));
  const installed = installedFor(view.workspace.project, from);
  const holds = new RegExp(`^${name}(?:[/.]|$)`, 'm');
  const providers = installed.filter(
    (each) => each.name === wanted || holds.test(fileOf(each, 'top_level.txt', 'RECORD')),
  );
  const brought = broughtBy(words, installed);
  if (providers.some((each) => brought.has(each))) return undefined;
  // Where the project's dependencies are not installed, any of them might bring it.
  const declaresAny = /\.(?:txt|in)$/.test(manifest)
    ? /^\w/m
    : /^(?:dependencies|install_requires) *= *(?!\[\s*\])\S|poetry\.dependencies|install_requires/m;
  const isUnknown =
    declaresAny.test(view.text(manifest) ?? '') && ![...brought].some((each) => !ALWAYS_THERE.has(each.name));
  return providers.length === 0 && isUnknown ? undefined : { name, manifest };
}
