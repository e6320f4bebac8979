// Everything that Keelson says, and its translations, which each package keeps in a `locales.json`.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './tools.mjs';

export const LANGUAGES = ['zh-CN', 'ja', 'ko'];

export const PACKAGES = ['packages', 'plugins', 'apps'].flatMap((layer) =>
  readdirSync(join(ROOT, layer))
    .map((name) => `${layer}/${name}`)
    .filter((folder) => existsSync(join(ROOT, folder, 'package.json'))),
);

export const localesFile = (folder) => join(ROOT, folder, 'locales.json');

/** By id: the English that was translated, and each language. */
export const readLocales = (folder) =>
  existsSync(localesFile(folder)) ? JSON.parse(readFileSync(localesFile(folder), 'utf8')) : {};

const helpId = (text) => `help.${createHash('sha256').update(text).digest('hex').slice(0, 6)}`;

/** One catalogue for each language, as the command reads it. */
export function catalogues() {
  const entries = PACKAGES.flatMap((folder) => Object.entries(readLocales(folder)));
  const catalogue = (language) =>
    Object.fromEntries(entries.map(([id, entry]) => [id.startsWith('help.') ? entry.en : id, entry[language]]));
  return Object.fromEntries(LANGUAGES.map((language) => [language, catalogue(language)]));
}

/** By package, the English for each id. It loads every module that defines messages, and every plugin. */
export async function phrases() {
  const found = Object.fromEntries(PACKAGES.map((folder) => [folder, {}]));
  const sources = PACKAGES.flatMap((folder) =>
    readdirSync(join(ROOT, folder, 'src'), { recursive: true })
      .filter((file) => /(?<!\.test|\.cases)\.ts$/.test(file))
      .map((file) => join(ROOT, folder, 'src', file))
      .filter((file) => /\bdefineMessages\(/.test(readFileSync(file, 'utf8'))),
  );
  const noteMessages = {
    name: 'note-messages',
    setup: (esbuild) =>
      esbuild.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!sources.includes(path)) return undefined;
        const folder = JSON.stringify(relative(ROOT, path).split(sep).slice(0, 2).join('/'));
        const contents = readFileSync(path, 'utf8').replace(
          /\bdefineMessages\(/g,
          `noting(${folder}, defineMessages)(`,
        );
        return { contents, loader: 'ts' };
      }),
  };
  const noting = (folder, define) => (namespace, table) => {
    for (const [key, english] of Object.entries(table)) {
      const id = `${namespace}.${key}`;
      if (Object.values(found).some((each) => (each[id] ?? english) !== english))
        throw new Error(`Two messages are ${id}.`);
      found[folder][id] = english;
    }
    return define(namespace, table);
  };
  const imports = sources.map((file) => `import ${JSON.stringify(file)};`).join('');
  const plugins = PACKAGES.filter((folder) => folder.startsWith('plugins/')).map(
    (folder) => `require(${JSON.stringify(join(ROOT, folder, 'src/index.ts'))}).default`,
  );
  const { outputFiles } = await build({
    stdin: {
      contents: `${imports} export { helpTexts } from './src/manifests.ts'; export const plugins = [${plugins}];`,
      resolveDir: join(ROOT, 'apps/cli'),
    },
    bundle: true,
    write: false,
    platform: 'node',
    conditions: ['keelson-source'],
    mainFields: ['module', 'main'],
    external: ['libsql', 'web-tree-sitter', 'playwright-core'],
    ignoreAnnotations: true,
    define: { 'import.meta.url': JSON.stringify(import.meta.url), MANIFESTS: 'Array' },
    plugins: [noteMessages],
    logLevel: 'error',
  });
  const module = {};
  new Function('module', 'require', 'noting', outputFiles[0].text)(
    module,
    createRequire(join(ROOT, 'apps/cli/')),
    noting,
  );
  for (const [folder, texts] of module.exports.helpTexts(module.exports.plugins)) {
    for (const text of texts) found[folder][helpId(text)] = text;
  }
  return found;
}

const unique = (found) => [...new Set(found ?? [])].sort().join(' ');
/** A language without plurals may show a count plainly, or not at all where the English only picks a word by it. */
const shown = (text) => unique(named(text.replace(/\{\w+\|[^#{}]*\}/g, '')));
/** Only those that `fill` would fill. */
const named = (text) => text.match(/(?<=\{)\w+(?=(\|[^{}]*\|[^{}]*)?\})/g) ?? [];
const commands = (text) => unique(text.match(/(?<=`)keelson [a-z-]+|(?<![\w-])--[a-z][a-z-]+/g));

/** Three words in a row outside code and placeholders, and nothing in another script. */
const isEnglish = (text) =>
  !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text) &&
  /[a-z]+ [a-z]+ [a-z]+/.test(text.replace(/`[^`]*`|\{[^{}]*\}/g, '_'));

/** Why a translation will not do, if it will not. */
export function faultIn(english, entry) {
  if (!entry) return 'has no translation';
  if (entry.en !== english) return 'has changed since it was translated';
  for (const language of LANGUAGES) {
    const text = entry[language];
    if (typeof text !== 'string' || (text === '' && english.trim() !== '')) return `has no ${language}`;
    const isWhole = shown(english)
      .split(' ')
      .every((name) => !name || named(text).includes(name));
    if (!isWhole || !named(text).every((name) => named(english).includes(name)))
      return `has other placeholders in ${language}`;
    if (commands(text) !== commands(english)) return `names other commands or flags in ${language}`;
    if (isEnglish(text)) return `is still English in ${language}`;
  }
  return undefined;
}

/** Everything that is wrong with a package's translations, given its English by id. */
export const faultsOf = (english, stored) => [
  ...Object.entries(english).flatMap(([id, en]) => {
    const fault = faultIn(en, stored[id]);
    return fault ? [`${id} ${fault}`] : [];
  }),
  ...Object.keys(stored)
    .filter((id) => !(id in english))
    .map((id) => `${id} is not used`),
];
