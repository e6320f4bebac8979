// Formats for which no parser at hand gives lines. These readers take what they recognise and never fail.
import type { Setting } from './settings.ts';

const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'/g;

/** The strings in a list or quoted value, or else the bare value. */
function valuesIn(text: string): string[] {
  const strings = /^[[("'{]/.test(text)
    ? [...text.matchAll(QUOTED)].map(([, double, single]) => double?.replaceAll('\\"', '"') ?? single ?? '')
    : [];
  return strings.length > 0
    ? strings
    : [text.replace(/^[[(]+|[\]),]+$/g, '').trim()].filter((value) => /\w/.test(value));
}

/** INI and TOML. */
export function iniSettings(lines: string[]): Setting[] {
  let [section, key] = ['', ''];
  return lines.flatMap((raw, index) => {
    const text = raw.replace(/(^|\s)[#;][^"']*$|^\s*[#;].*/, '');
    const header = /^\[+([^\],]+)]+\s*$/.exec(text)?.[1];
    const [, name, rest] =
      /^("[^"]*"|[\w.-]+)\s*[=:]\s*(.*)/.exec(key ? text : text.trim()) ?? /^\s+([\w.-]+) = (.*)/.exec(text) ?? [];
    if (header) [section, key] = [header, ''];
    else if (name) key = name.replaceAll('"', '');
    return header || !key
      ? []
      : valuesIn((rest ?? text).trim()).map((value) => ({ key: `${section}.${key}`, value, line: index + 1 }));
  });
}

/** A Maven plugin's settings come under its artifact's name. */
export function xmlSettings(text: string): Setting[] {
  const settings: Setting[] = [];
  const open: string[] = [];
  let line = 1;
  for (const [whole, closing, name, empty, content = ''] of text.matchAll(
    /<!--[\s\S]*?-->[^<]*|<(\/)?([\w.:-]*)[^<>]*?(\/)?>([^<]*)/g,
  )) {
    const value = content.trim();
    if (closing) open.pop();
    else if (name && !empty) {
      if (name === 'artifactId' && open.at(-1) === 'plugin') open[open.length - 1] = value;
      open.push(name);
      if (value) settings.push({ key: open.join('.'), value, line });
    }
    line += whole.split('\n').length - 1;
  }
  return settings;
}

/** Gradle, in Groovy or Kotlin. */
export function blockSettings(lines: string[]): Setting[] {
  const open: string[] = [];
  return lines.flatMap((text, index) =>
    text
      .replace(/(^|\s)\/\/.*/, '')
      .split(/(?<=[{};])|(?=})/)
      .flatMap((piece) => {
        const statement = piece.trim().replace(/;$/, '');
        if (statement.endsWith('{')) open.push((statement.match(/\w+/g) ?? []).join('.'));
        else if (statement === '}') open.pop();
        const [, name, rest = ''] = (!statement.endsWith('{') && /^([\w.]+)\s*(?:\+?=)?\s*(.+)/.exec(statement)) || [];
        return name ? valuesIn(rest).map((value) => ({ key: [...open, name].join('.'), value, line: index + 1 })) : [];
      }),
  );
}
