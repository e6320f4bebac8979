// A project described in a table. Commands analysed against it are never run.
import { analyse, type Ground, type Setting } from '../src/index.ts';

const FILES = {
  'README.md': 'committed',
  'lib/done.ts': 'committed',
  'src/app.ts': 'committed',
  'src/draft.ts': 'uncommitted',
  'src/cache/store.ts': 'uncommitted',
  'notes 2/[草稿].md': 'uncommitted',
  'mine/new.ts': 'own',
  'server/main.ts': 'committed',
  'server/.env': 'ignored',
  'dist/app.js': 'ignored',
  'node_modules/x/index.js': 'ignored',
  'uploads/photo.png': 'ignored',
  '.env': 'ignored',
  'app.db': 'ignored',
  '.git/HEAD': 'ignored',
};

export function groundAt(root, files = FILES): Ground {
  const entries = Object.entries(files).map(([path, standing]) => [`${root}/${path}`, standing]);
  const slashed = (path) => path.replaceAll('\\', '/');
  const under = (path) => entries.filter(([file]) => `${file}/`.startsWith(`${slashed(path)}/`));
  const kindOf = (path) =>
    under(path).length === 0 ? 'missing' : under(path)[0][0] === slashed(path) ? 'file' : 'folder';
  return {
    kindOf,
    entryAt: (path) =>
      kindOf(path) === 'missing' ? undefined : { kind: kindOf(path), isProgram: false, isRecent: false },
    realPath: (path) => path,
    text: () => undefined,
    ignoredIn: (folder) => under(folder).flatMap(([file, standing]) => (standing === 'ignored' ? file : [])),
    list: (path) => [...new Set(under(path).map(([file]) => file.slice(path.length + 1).split('/')[0]))],
    standing(path) {
      if (!`${slashed(path)}/`.startsWith(`${root}/`)) return 'outside';
      const all = under(path).map(([, standing]) => standing);
      return ['uncommitted', 'own', 'committed', 'ignored'].find((standing) => all.includes(standing)) ?? 'committed';
    },
  };
}

export const ROOT = '/home/dev/app';

export const inProject = (command: string, more: Partial<Setting> = {}) =>
  analyse(command, { cwd: ROOT, root: ROOT, home: '/home/dev', temp: [], ground: groundAt(ROOT), ...more });

/** One command a line; `⏎` stands for a line break inside one. */
export const commands = (text: TemplateStringsArray): string[] =>
  text.raw[0]
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('\\`', '`').replaceAll('\\${', '${'))
    .filter(Boolean);

export const writesOf = (command: string, more: Partial<Setting> = {}) =>
  inProject(command, more).writes.map(({ path, how }) => `${how} ${path.replace(`${ROOT}/`, '')}`);
