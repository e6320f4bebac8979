// The user may save a file while a command runs, and no hook can tell who wrote it. So a change that the command did not
// name is the agent's only with evidence. Every other is verified, and is not rolled back.
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Analysis } from '@keelson/shell';
import { type Change, entryAt, isToolMade, pathsOf } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { projectPath } from './places.ts';
import type { Pending } from './records.ts';

const MAX_SCRIPT_BYTES = 256 * 1024;
const MAX_WORDS = 500;
const MAX_FORMATTED = 2_000;
const SNAPSHOT = /(^|\/)(__snapshots__|snapshots)\/|\.(snap|ambr|golden)$/;
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|Pipfile|Cargo\.toml|go\.mod|Gemfile|composer\.json|deno\.jsonc?)$/;
const INSTALLS = /^(i|install|add|remove|rm|uninstall|update|upgrade|up|get|tidy|require|version|pkg)$/;
const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|patch|diff)$/;
const WORD = /[^\s'"`(),;=<>|&{}[\]+:]+/g;
const READ = /\b\w*(read|require|import|load)\w*\s*\([^)]*\)|^\s*(import|from|source|export .* from)\b.*/gi;
const WRITES =
  /write|append|unlink|remove|rename|copy|dump|save|\b(rm|mv|cp|tee|touch|rmSync)\b|['"][wa]b?\+?['"]|\b(sed|perl) +-\w*i|(?<![=-])>(?!=)|^(\+\+\+|---) /i;
const HOLDS_A_NAME = /^\s*((const|let|var|my|export) )?\$?\w+\s*=|\bfor\b/;
const MOVES = /\b(mv|move|move-item|rename|renameSync)\b/i;

const wordsOf = (text: string): string[] =>
  (text.match(WORD) ?? []).map((word) => word.replace(/^(\.{0,2}\/)+|\/$/g, ''));

export const isUnder = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

function textOf(file: string): string {
  const found = entryAt(file);
  const bytes = found?.isFile() && found.size <= MAX_SCRIPT_BYTES ? readFileSync(file) : undefined;
  // A compiled program says nothing that can be read.
  return !bytes || bytes.includes(0) ? '' : bytes.toString();
}

/** The code that a command runs, as far as it can be read: inline, in a file that it is given, or behind a package script. */
function codeOf(command: string, shell: Analysis, cwd: string): string[] {
  const files = shell.invocations.flatMap(({ program, args, cwd: folder = cwd }) => {
    const [first = '', second = ''] = args.filter((word) => !word.startsWith('-'));
    const task = /^(npm|pnpm|yarn|bun)$/.test(program) ? (first === 'run' ? second : first) : undefined;
    const scripts = task ? /"scripts"\s*:\s*(\{.*)/s.exec(textOf(join(folder, 'package.json')))?.[1] : undefined;
    const line = scripts?.split(`"${task}"`)[1]?.match(/"((?:\\.|[^"])*)"/)?.[1] ?? '';
    const itself = (command.match(WORD) ?? []).filter((word) => basename(word).toLowerCase() === program);
    const given = [first, second, ...(line.match(WORD) ?? [])].find((word) => SCRIPT.test(word));
    return [...itself, ...(given ? [given] : [])].map((word) => resolve(folder, word));
  });
  return [...shell.inlineCode, ...[...new Set(files)].map(textOf)];
}

/** The statements that may write a file that they name. A patch names it after `a/` or `b/`. */
const writingStatements = (code: string): string[] =>
  code.split(/\n/).some((line) => WRITES.test(line))
    ? code
        .split(/\n|;|&&/)
        .map((statement) => statement.replace(READ, '').replace(/^(\+\+\+|---) [ab]\//, '$1 '))
        .filter((statement) => WRITES.test(statement) || HOLDS_A_NAME.test(statement))
    : [];

/** The small ignored files that a command's code names where it may write them, such as `.env`. No tree holds them. */
export function ignoredTargets({ text, shell, cwd }: Command, { workspace }: Gates): string[] {
  const words = shell ? codeOf(text, shell, cwd).flatMap(writingStatements).flatMap(wordsOf) : [];
  const files = [...new Set(words)].slice(0, MAX_WORDS).flatMap((word) => {
    const found = entryAt(resolve(cwd, word));
    return (found?.isFile() && found.size <= MAX_SCRIPT_BYTES && projectPath(workspace.root, resolve(cwd, word))) || [];
  });
  return files.length > 0 ? workspace.ignored(files).filter((path) => !isToolMade(path)) : [];
}

/** The changes that a formatter could have made: only white space, quotes, commas, semicolons and brackets differ. */
function reformatted(changes: Change[], { workspace }: Gates): string[] {
  const edits = changes
    .filter(({ status, before, after }) => status === 'modified' && before && after)
    .slice(0, MAX_FORMATTED);
  const texts = workspace.texts(edits.flatMap(({ before = '', after = '' }) => [before, after]));
  const bare = (blob = ''): string | undefined => texts.get(blob)?.replace(/[\s'",;()]+/g, '');
  return edits.flatMap(({ path, before, after }) => (bare(before) === bare(after) ? path : []));
}

/** Folders that the command's words name, and that it made or removed whole. */
function wholeFolders(words: Set<string>, changes: Change[], trees: string[], { workspace }: Gates): string[] {
  const folders = pathsOf(changes).flatMap((path) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
  );
  const named = [...new Set(folders)].filter((folder) => words.has(folder));
  return named.filter((folder) => trees.some((tree) => !workspace.has(`${tree}:${folder}`)));
}

export interface Command {
  text: string;
  shell?: Analysis;
  cwd: string;
}

/** The paths of `changes` that the call's own command shows to be its work. `tree` is the tree after it. */
export function evidenced(
  call: Pending,
  { text, shell, cwd }: Command,
  changes: Change[],
  tree: string,
  context: Gates,
): Set<string> {
  const paths = pathsOf(changes);
  const certain = paths.filter(
    (path) => isToolMade(path) || SNAPSHOT.test(path) || call.areas?.some((area) => isUnder(path, area)),
  );
  if (!shell || call.onlyChecks) return new Set(certain);

  const installs = shell.invocations.some(({ args }) => args.slice(0, 2).some((word) => INSTALLS.test(word)));
  const statements = codeOf(text, shell, cwd).flatMap(writingStatements);
  const [moving, writing] = [
    statements.filter((each) => MOVES.test(each)),
    statements.filter((each) => !MOVES.test(each)),
  ];
  const [moved, written] = [moving, writing].map((some) => new Set(some.flatMap(wordsOf)));
  const words = new Set([...wordsOf(text), ...(moved ?? []), ...(written ?? [])]);
  const folders = wholeFolders(words, changes, [call.tree ?? tree, tree], context);
  const isIn = (path: string, names: Set<string> | undefined): boolean =>
    [...path.matchAll(/^|\//g)].some(({ 0: slash, index }) => names?.has(path.slice(index + slash.length))) ||
    folders.some((folder) => isUnder(path, folder) && names?.has(folder));
  // A file that a script moved in from elsewhere may be the only copy.
  const gone = new Set(changes.map(({ before }) => before));
  const arrived = new Set(
    changes.flatMap(({ path, status, after }) => (status === 'added' && !gone.has(after) ? path : [])),
  );
  const isOwn = (path: string): boolean =>
    isIn(path, moved)
      ? !arrived.has(path)
      : isIn(path, written) || folders.some((folder) => isUnder(path, folder)) || (installs && MANIFEST.test(path));
  return new Set([
    ...certain,
    ...paths.filter(isOwn),
    ...(call.sweep === 'generated' ? reformatted(changes, context) : []),
  ]);
}
