// Reads a config file of any format as a flat list, so that rules need not know formats.
import type { Node } from '@keelson/syntax';
import { visit } from 'jsonc-parser';
import { fileName } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { ancestors, lineOf } from '../syntax/nodes.ts';
import { blockSettings, iniSettings, xmlSettings } from './line-formats.ts';

/** Each member of a list is a setting of its own, with the list's key. */
export interface Setting {
  /** The keys that lead to it, joined by dots. */
  key: string;
  value: string;
  line: number;
}

type Reader = (source: Source) => Setting[] | Promise<Setting[]>;

const READERS: [RegExp, Reader][] = [
  [
    /^(package|deno|biome|pyrightconfig|[jt]sconfig.*|.*\.config|\.\w+rc)\.jsonc?$|^\.(eslint|nyc|c8|mocha)rc$/,
    jsonSettings,
  ],
  [/(\.conf(ig)?(\.\w+)?|^\.\w+rc|^vitest\.workspace)\.[cm]?[jt]s$|^conftest\.py$/, codeSettings],
  [
    /^\.?(codecov|golangci|testcoverage|\w+rc|taskfile)\.ya?ml$/,
    async (source) => (await import('./yaml.ts')).yamlSettings(source.text),
  ],
  [
    /^\.?(pyproject|cargo|ruff|nextest|clippy|tarpaulin|golangci|pytest|tox|mypy|setup|bunfig)\.(toml|ini|cfg)$|^\.(coveragerc|flake8|pylintrc)$/,
    ({ lines }) => iniSettings(lines),
  ],
  [/^pom\.xml$/, ({ text }) => xmlSettings(text)],
  [/\.gradle(\.kts)?$/, ({ lines }) => blockSettings(lines)],
];

/** Empty for a file that configures no test runner, linter or compiler. */
export const settingsOf = once(async (source: Source): Promise<Setting[]> => {
  const name = fileName(source.path).toLowerCase();
  const read =
    source.role === 'code' || source.role === 'test' ? READERS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  return source.text && read ? read(source) : [];
});

function jsonSettings({ text }: Source): Setting[] {
  const settings: Setting[] = [];
  visit(text, {
    onLiteralValue(value, _offset, _length, row, _column, path) {
      settings.push({
        key: path()
          .filter((step) => typeof step === 'string')
          .join('.'),
        value: String(value),
        line: row + 1,
      });
    },
  });
  return settings;
}

const unquoted = (text: string): string => text.replace(/^r?(["'`/])([\s\S]*)\1$/, '$2').replaceAll('\\\\', '\\');

function codeSettings({ wholeRoot }: Source): Setting[] {
  const keyOf = (outer: Node): string[] => {
    const added = outer.type === 'call' ? /^(\w+)\.(append|extend)\(/.exec(outer.text)?.[1] : undefined;
    const key =
      outer.type === 'pair'
        ? outer.childForFieldName('key')
        : /^(augmented_)?assignment$/.test(outer.type)
          ? outer.childForFieldName('left')
          : undefined;
    return added ? [added] : key ? [unquoted(key.text)] : [];
  };
  const values = wholeRoot?.descendantsOfType(['string', 'template_string', 'regex', 'number', 'true', 'false']) ?? [];
  return values
    .filter((node) => node.isNamed && node.parent?.childForFieldName('key')?.id !== node.id)
    .map((node) => ({
      key: [...ancestors(node)].flatMap(keyOf).reverse().join('.'),
      value: unquoted(node.text),
      line: lineOf(node),
    }));
}
