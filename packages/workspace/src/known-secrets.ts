// The values that are secret here, whatever they look like: those of the environment and of the project's env files.
import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isStandIn, SECRET_NAME } from './secret-forms.ts';

/** Each value, and whether it is so unlike a word that it is a secret even as a part of a path or a name. */
export type KnownValues = Map<string, boolean>;

interface Source {
  root: string;
  env: NodeJS.ProcessEnv;
  folders: number;
  values?: KnownValues;
}

/** A hook looks at the top of the project. Before a command's output is stored, there is time to look further. */
const FOLDERS = { top: 1, near: 16, far: 2_000 };
const MAX_FILE_BYTES = 256 * 1024;
const ENV_FILE = /^(\.env(\..+|rc)?|.+\.env|\.dev\.vars|\.npmrc|\.pypirc)$/i;
const TEMPLATE = /example|sample|template|dist|defaults/i;
const NOT_SOURCES = /^(\.|node_modules$|vendor$|target$|venv$|dist$|build$)/;
const ASSIGNMENT = /^\s*(?:export\s+)?([^\s=#]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?)(?:[ \t]+#.*)?$)/gm;
const PLACE = /^(\.{0,2}\/|~|[a-z]:\\|\$)|^[\w.+-]+@[\w.-]+$|^[\w-]+([./][\w-]+)*\.[a-z]{2,5}(:\d+)?$/i;

/** On the global object, since each bundle and each outside plugin has its own copy of this module. */
const SOURCE = Symbol.for('keelson.secrets');
const shared = globalThis as { [SOURCE]?: Source };

/** Nothing is read until something is to be redacted. `top` is for a call of which only file names are stored. */
export function learnSecrets(root: string, env: NodeJS.ProcessEnv, depth: 'top' | 'near' = 'near'): void {
  shared[SOURCE] = { root, env, folders: FOLDERS[depth] };
}

/** Reads the files again, all through the project: a command may have printed any of them, or made one. */
export function learnAllSecrets(): void {
  const source = shared[SOURCE];
  if (source) Object.assign(source, { folders: FOLDERS.far, values: undefined });
}

export function knownValues(): KnownValues {
  const source = shared[SOURCE];
  if (!source) return new Map();
  source.values ??= valuesIn(source);
  return source.values;
}

export const isWordless = (value: string): boolean => value.length >= 16 || /\d[a-z]|[a-z]\d{2}|[^\w .-]/i.test(value);

function valuesIn({ root, env, folders }: Source): KnownValues {
  const isSecretName = new RegExp(`(?:${SECRET_NAME}|_key|_salt|_pat)$`, 'i');
  const [values, open]: [KnownValues, string[]] = [new Map(), []];
  const add = (value: string, anywhere: boolean): void => {
    if (value.length < 6 || isStandIn(value)) return;
    values.set(value, anywhere);
    if (!anywhere) return;
    const base64 = Buffer.from(value).toString('base64').replace(/=+$/, '');
    for (const form of [JSON.stringify(value).slice(1, -1), encodeURIComponent(value), base64]) values.set(form, true);
  };
  const take = (name: string, value: string, isPrivate: boolean): void => {
    if (/^[\w+]+:\/\//.test(value)) {
      const password = /^[^/]*\/\/[^:/@]*:([^/]+)@/.exec(value)?.[1] ?? '';
      add(password, isWordless(password));
      if (isPrivate || isSecretName.test(name))
        for (const token of value.match(/(?<=[/=])(?=[a-z_-]*\d)[\w-]{20,}(?![\w.-])/gi) ?? []) add(token, true);
    } else if (isSecretName.test(name)) {
      if (!/^(\.{0,2}\/|~\/|[a-z]:\\)[\w ./\\-]*$|^\$[{(A-Z]/.test(value)) add(value, isWordless(value));
    } else if (isPrivate && value.length >= 12 && !/\s/.test(value) && !PLACE.test(value))
      add(value, /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{12}/i.test(value));
    else if (isPrivate) open.push(value);
  };
  for (const [name, value = ''] of Object.entries(env)) take(name, value, false);
  for (const { name: file, text } of envFilesIn(root, folders)) {
    for (const [, name = '', double, single, bare] of text.matchAll(ASSIGNMENT)) {
      const value = (double ?? single ?? bare ?? '').trim();
      if (TEMPLATE.test(file)) open.push(value);
      else take(name, value, !file.endsWith('rc') || file === '.envrc');
    }
  }
  // What a template publishes, or what is also the name of the user or the database, is no secret.
  for (const value of open) values.delete(value);
  return values;
}

function* envFilesIn(root: string, most: number): Iterable<{ name: string; text: string }> {
  const folders = [root];
  for (const folder of folders) {
    for (const entry of orNothing<Dirent[]>(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const { name } = entry;
      if (entry.isDirectory()) {
        if (folders.length < most && !NOT_SOURCES.test(name)) folders.push(join(folder, name));
      } else if (ENV_FILE.test(name)) {
        // A password manager may serve the file through a pipe, which would never end.
        const found = orNothing(() => statSync(join(folder, name)));
        if (!found?.isFile() || found.size > MAX_FILE_BYTES) continue;
        yield { name, text: orNothing(() => readFileSync(join(folder, name), 'utf8')) ?? '' };
      }
    }
  }
}

/** What Keelson may not read, the commands that it runs cannot print. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
