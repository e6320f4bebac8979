import { NOT_WIRED } from '@keelson/contracts/review';
import { defineMessages } from '@keelson/plugin-kit';
import { stemOf } from '@keelson/workspace';
import { parse } from 'jsonc-parser';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { folderOf } from '../diff/roles.ts';
import { isMeantAsFake } from '../gaming/pretence.ts';
import type { Rule } from '../rule.ts';

const messages = defineMessages('review.not_wired', {
  unused: 'Nothing outside the tests calls {names}, so the product does not use {count|it|them} yet.',
});

/** A function or class at the top of a file. Methods are called through interfaces, so they are left alone. */
const DEFINITION =
  /^(?:export (?:async )?(?:function\*? |class |const (?=\w+(?::[^=]+)? = (?:async )?(?:function|\(|\w+ =>)))|(?:async )?(?:def|function) |class |func |(?:pub(?:\(\w+\))? )?(?:async )?fn )(\w+)/;
/** A framework or the runtime finds these by their name or place. */
const FOUND_BY_NAME =
  /^(main|init|handler|lambda_handler|middleware|setup|activate|deactivate|Command|[A-Z]+|__\w+|pytest_\w+)$/;
const FOUND_BY_PLACE =
  /(^|\/)(pages|routes|migrations|scripts?|examples?|bench\w*|docs?)\/|(^|\/)(page|layout|route|models)\.\w+$|\.(config|stories|d)\.\w+$/;
const MAX_NAMED = 3;
const NO_TESTS = ['*test*', '*spec*', '*.md'].map((glob) => `:(exclude,icase)${glob}`);

export const notWired: Rule = {
  code: NOT_WIRED,
  *check(diff) {
    // A new name can only be used by a line that is new too, or by a caller that was waiting for it.
    const product = diff.files.filter(({ after }) => after.role === 'code');
    const used = (name: string): number =>
      product.reduce((sum, { after }) => sum + (after.text.includes(name) ? usesOf(name, after.text) : 0), 0);
    for (const file of product.filter(
      ({ after, path }) => after.grammar && !FOUND_BY_PLACE.test(path) && !isMeantAsFake(path),
    )) {
      const unused = newDefinitions(file).filter(({ name }) => used(name) === 1 && !isExport(diff, file, name));
      const [first] = unused;
      if (!first || diff.base.holding(first.name, NO_TESTS).some((path) => /^(?!.*(test|spec|\.md$))/i.test(path)))
        continue;
      const names = unused
        .slice(0, MAX_NAMED)
        .map(({ name }) => name)
        .join(', ');
      const message = messages.unused({ names, count: unused.length });
      yield { file: file.path, line: first.line, severity: 'low', message, subject: first.name };
    }
  },
};

/** Comments do not count, nor do the tests that Rust keeps beside the code. */
const usesOf = (name: string, text: string): number =>
  text
    .slice(0, text.search(/#\[cfg\(test\)]|$/))
    .split('\n')
    .filter(
      (line) => line.includes(name) && !/^\s*(\/\/|\/?\*|#(?!\[))/.test(line) && new RegExp(`\\b${name}\\b`).test(line),
    ).length;

function newDefinitions({ before, after }: ChangedFile): { name: string; line: number }[] {
  return after.changed.flatMap((line) => {
    const name = DEFINITION.exec(after.line(line))?.[1];
    const isRegistered = /^(@|#\[|\)$|\/\/export)/.test(after.line(line - 1));
    return name && !isRegistered && !FOUND_BY_NAME.test(name) && !before.text.includes(name) ? { name, line } : [];
  });
}

function isExport(diff: Diff, { path, after }: ChangedFile, name: string): boolean {
  const read = (file: string): string | undefined =>
    diff.files.find((changed) => changed.path === file)?.after.text ??
    (diff.base.paths().includes(file) ? diff.base.read(file) : undefined);
  const nearest = (manifest: string): string | undefined => {
    for (let folder = folderOf(path); ; folder = folderOf(folder.slice(0, -1))) {
      const text = read(folder + manifest);
      if (text !== undefined || !folder) return text;
    }
  };
  if (after.grammar === 'go')
    return /^[A-Z]/.test(name) && !/^package main\b/m.test(after.text) && !/(^|\/)(internal|cmd)\//.test(path);
  if (after.grammar === 'rust') return after.text.includes(`pub fn ${name}`) && nearest('lib.rs') !== undefined;
  if (after.grammar === 'python') {
    const manifest = nearest('pyproject.toml') ?? nearest('setup.py') ?? '';
    return /\[build-system]|\bsetup\(/.test(manifest) && !name.startsWith('_') && !/\/_(?!_init__)/.test(path);
  }
  const { main, module, exports } = parse(nearest('package.json') ?? '{}') ?? {};
  const entries = JSON.stringify([main, module, exports]).match(/[^"]*[./*][^"]*/g) ?? [];
  if (entries.some((entry) => entry.includes('*') || stemOf(entry) === stemOf(path))) return true;
  const passedOn = new RegExp(`export \\* .*\\/${stemOf(path).replace(/\W/g, '.')}(\\.\\w+)?["']`, 'i');
  return entries.length > 0 && passedOn.test(nearest('index.ts') ?? nearest('index.js') ?? '');
}
