// Only what the user docs show is promised. They show a name by writing it as code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The reference is made from every command and option, and a tool is a command. */
const IN_THE_REFERENCE = /^(command|flag|config|tool) /;

const inFolder = (checkout, folder) => readdirSync(join(checkout, folder)).map((name) => join(checkout, folder, name));

/** Whether one page of the docs of `checkout` shows every name in a line of the surface. */
export function shownBy(checkout) {
  const read = (file) => readFileSync(file, 'utf8');
  const pages = [
    join(checkout, 'README.md'),
    ...inFolder(checkout, 'docs').filter((file) => file.endsWith('.md')),
    ...['packages', 'plugins'].flatMap((layer) => inFolder(checkout, layer).map((each) => join(each, 'README.md'))),
  ];
  const code = [
    ...pages.map((page) => String(read(page).match(/^```[\s\S]*?^```$|`[^`\n]+`/gm))),
    ...[...inFolder(checkout, 'examples/plugins'), join(checkout, 'apps/cli/template/src/index.ts')].map(read),
  ];
  const wordsIn = (text) => text.match(/\w+/g) ?? [];
  const shown = code.map((text) => new Set(wordsIn(text)));
  // A line's kind, a JSON value's type, and the suffix of a schema's file are not names.
  const namesIn = (line) => wordsIn(line.replace(/^export \S+|^\w+|: \w+$|(\.v\d+)?\.json\b/g, ''));
  return (line) => IN_THE_REFERENCE.test(line) || shown.some((page) => namesIn(line).every((name) => page.has(name)));
}
