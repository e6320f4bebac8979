// `plugin new`: a package that builds, tests and loads as it is.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { KeelsonError, textOf } from '@keelson/protocol';
import { writeAtomically } from '@keelson/workspace';
import type { Invocation, Result } from '../invocation.ts';
import { messages } from '../messages.ts';
import { isOptional } from '../packaged.ts';
import { isBuiltIn } from '../slots.ts';

declare const VERSION: string;

const packageJson = (name: string): object => ({
  name: `keelson-plugin-${name}`,
  version: '0.1.0',
  keywords: ['keelson-plugin'],
  type: 'module',
  exports: './dist/index.js',
  files: ['dist'],
  engines: { node: '>=20', keelson: `>=${VERSION}` },
  scripts: { build: 'tsc', test: 'tsc && node --test', prepack: 'tsc' },
  devDependencies: {
    '@keelson/contracts': 'file:kit/contracts',
    '@keelson/plugin-kit': 'file:kit/plugin-kit',
    '@types/node': '^20.19.0',
    typescript: '^5.9.0',
  },
});

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'nodenext',
    strict: true,
    skipLibCheck: true,
    rootDir: 'src',
    outDir: 'dist',
  },
  include: ['src'],
};

export function scaffold(given: string, { folder, loader }: Invocation): Result {
  const target = resolve(folder, given);
  const name = basename(target).replace(/^keelson-plugin-/, '');
  if (!/^[a-z][a-z\d-]{0,60}$/.test(name) || name === 'kernel' || isBuiltIn(name) || isOptional(name)) {
    throw new KeelsonError(messages.badPluginName({ name }));
  }
  if (existsSync(target) && !(statSync(target).isDirectory() && readdirSync(target).every((each) => each === '.git'))) {
    throw new KeelsonError(messages.folderInUse({ folder: given }));
  }
  const packed = gunzipSync(readFileSync(join(dirname(loader.entry), 'template.json.gz')));
  const files: Record<string, string> = {
    ...JSON.parse(packed.toString()),
    'package.json': `${JSON.stringify(packageJson(name), null, 2)}\n`,
    'tsconfig.json': `${JSON.stringify(TSCONFIG, null, 2)}\n`,
    '.gitignore': 'node_modules/\n/dist/\n',
  };
  for (const [path, text] of Object.entries(files)) {
    writeAtomically(join(target, path), path.startsWith('kit/') ? text : text.replaceAll('my-plugin', name));
  }
  const own = Object.keys(files).filter((path) => !path.startsWith('kit/'));
  return {
    output: { plugin: name, folder: given, files: own.sort() },
    text: () => textOf(messages.scaffolded({ folder: given, path: target })),
  };
}
