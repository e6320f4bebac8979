// Only what the user docs show is promised. They show a name by writing it as code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const inFolder = (checkout, folder) => readdirSync(join(checkout, folder)).map((name) => join(checkout, folder, name));

/** Whether the docs of `checkout` show every name in a line of the surface. */
export function shownBy(checkout) {
  const read = (file) => readFileSync(file, 'utf8');
  const pages = [
    join(checkout, 'README.md'),
    ...inFolder(checkout, 'docs').filter((file) => file.endsWith('.md')),
    ...['packages', 'plugins'].flatMap((layer) => inFolder(checkout, layer).map((each) => join(each, 'README.md'))),
  ];
  const code = [
    ...pages.flatMap((page) => read(page).match(/^```[\s\S]*?^```$|`[^`\n]+`/gm) ?? []),
    ...[...inFolder(checkout, 'examples/plugins'), join(checkout, 'apps/cli/template/src/index.ts')].map(read),
  ];
  const wordsIn = (text) => text.match(/\w+/g) ?? [];
  const shown = new Set(code.flatMap(wordsIn));
  // A line's kind, a JSON value's type, and the suffix of a schema's file are not names.
  const namesIn = (line) => wordsIn(line.replace(/^export \S+|^\w+|: \w+$|(\.v\d+)?\.json\b/g, ''));
  return (line) => namesIn(line).every((name) => shown.has(name));
}
