// What the docs show has to work. A `console` block is run, in the example project, with the files that the page shows.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, ENTRY, exampleRepo } from '#rig/keelson.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';
import { program } from './outline.ts';

const pages = git(CHECKOUT, 'ls-files', '--cached', '--others', '--exclude-standard', '*.md')
  .split('\n')
  .filter(
    (path) =>
      /(^|\/)README\.md$|^[A-Z]+\.md$|^docs\//.test(path) &&
      !path.includes('/template/') &&
      existsSync(join(CHECKOUT, path)),
  );
const blocksIn = (page) =>
  [...read(CHECKOUT, page).matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)].map(([, language, body]) => ({ language, body }));
const proseOf = (page) => read(CHECKOUT, page).replace(/^```[\s\S]*?^```$/gm, '');

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading that it has', () => {
  const broken = pages.flatMap((page) =>
    [
      ...proseOf(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(CHECKOUT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the manual's index leads to every page", () => {
  const index = read(CHECKOUT, 'docs/README.md');
  const names = pages.flatMap((page) => /^docs\/(?!README)(.+)/.exec(page)?.[1] ?? []);
  expect(names.filter((name) => !index.includes(`](${name})`))).toEqual([]);
});

/** Why the command line would refuse these words, as far as their names go. */
function faultIn(line, own) {
  const words = line
    .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
    .split(/\s[|&#<>;]/)[0]
    .split(/\s+/);
  let command = program;
  for (const word of words) {
    if (command.commands.length === 0 || !/^[a-z][a-z-]*$/.test(word) || own.includes(word)) break;
    const next = command.commands.find((each) => each.name() === word);
    if (!next && command.registeredArguments.length === 0) return `no command ${word}`;
    command = next ?? command;
  }
  const known = ['--help', ...[...program.options, ...command.options].map(({ long }) => long)];
  const flags = command === program ? [] : (words.join(' ').match(/(?<=[ []|^)--[a-z][a-z-]*/g) ?? []);
  return flags.filter((flag) => !known.includes(flag)).map((flag) => `no flag ${flag}`)[0];
}

test('every command and flag that a page names exists', () => {
  const faults = pages.flatMap((page) => {
    const text = read(CHECKOUT, page);
    const own = [...text.matchAll(/^\s*name: '([a-z-]+)/gm)].map(([, name]) => name);
    const lines = [...text.matchAll(/`keelson ([^`\n]+)`|^(?:\$ )?keelson (.+)/gm)].map(
      ([, inline, alone]) => inline ?? alone,
    );
    return lines.flatMap((line) => (faultIn(line, own) ? `${page}: keelson ${line}: ${faultIn(line, own)}` : []));
  });
  expect(faults).toEqual([]);
});

/** Each shown line must come, in order. `…` stands for anything. */
const outputLike = (shown) =>
  new RegExp(
    shown
      .split('\n')
      .map((line) =>
        line
          .trim()
          .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
          .replace(/\s*…\s*/g, '.*')
          .replace(/ +/g, ' +'),
      )
      .filter(Boolean)
      .join('[\\s\\S]*'),
  );

const withExamples = pages.filter((page) => blocksIn(page).some(({ language }) => language === 'console'));

test.skipIf(process.platform === 'win32').for(withExamples)('the examples in %s do what it shows', (page) => {
  const project = exampleRepo({ 'worker.mjs': read(CHECKOUT, 'examples/worker.mjs') });
  const bin = scratchFolder({ keelson: `#!/bin/sh\nexec "${process.execPath}" "${ENTRY}" "$@"\n` });
  chmodSync(join(bin, 'keelson'), 0o755);
  const env = { ...process.env, LANG: 'C', LC_ALL: '', PATH: bin + delimiter + process.env.PATH };
  for (const { language, body } of blocksIn(page)) {
    const file = /^(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(body)?.[1];
    if (file) write(project, { [file]: body });
    if (language !== 'console') continue;
    for (const step of body.split(/^\$ /m).slice(1)) {
      const [, command, shown] = /^((?:.*\\\n)*.*)\n([\s\S]*)/.exec(step);
      const { status, stdout } = spawnSync('sh', ['-c', `{ ${command}\n} 2>&1`], {
        cwd: project,
        env,
        encoding: 'utf8',
      });
      expect(stdout, command).toMatch(outputLike(shown));
      if (shown.trim() === '') expect(status, `${command}\n${stdout}`).toBe(0);
    }
  }
});
