// The rule files that a project already has for one host or another. They are read where they are, and never written.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Project } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { privateFolder, readVersioned, repositoryAt, Workspace, writeAtomically } from '@keelson/workspace';
import { Reader } from './reader.ts';
import { type Resource, resourceOf } from './resource.ts';

interface Convention {
  /** A file, or with a last slash a folder. It may stand in any folder of the project, and then holds for that one. */
  at: string;
  group: string;
  standing: boolean;
  /** The hosts that load it by themselves: at the top of the project, and further down. */
  top: string[];
  nested: string[];
}

const CLAUDE = { group: 'claude', standing: true, top: ['claude'], nested: ['claude'] };
const CURSOR = { group: 'cursor', top: ['cursor'], nested: ['cursor'] };

const CONVENTIONS: Convention[] = [
  { at: '.claude/rules/', ...CLAUDE },
  { at: '.cursor/rules/', ...CURSOR, standing: false },
  { at: '.claude/CLAUDE.md', ...CLAUDE },
  { at: 'CLAUDE.md', ...CLAUDE, top: ['claude', 'cursor'] },
  { at: 'CLAUDE.local.md', ...CLAUDE },
  { at: 'AGENTS.md', group: 'agents', standing: true, top: ['codex', 'cursor', 'openclaw'], nested: ['cursor'] },
  { at: '.cursorrules', ...CURSOR, standing: true },
];

const CACHE_VERSION = 1;
const CACHE_MS = 10 * 60_000;
const MAX_NESTED = 300;
const NOT_OWN = /(^|\/)(node_modules|vendor|third_party|fixtures|testdata|\.keelson|\.claude\/(skills|worktrees))\//;

function conventionOf(file: string): { convention: Convention; folder: string } | undefined {
  for (const convention of CONVENTIONS) {
    const { at } = convention;
    const start = `/${file}`.lastIndexOf(`/${at}`);
    const fits = at.endsWith('/') ? /\.mdc?$/i.test(file) : file.endsWith(at);
    if (start >= 0 && fits) return { convention, folder: file.slice(0, Math.max(start - 1, 0)) };
  }
  return undefined;
}

/** Asking git takes longer than all the rest, so a hook goes by its last answer until the index changes. */
function nestedFiles({ root }: Project, fresh: boolean): string[] {
  const gitDir = repositoryAt(root)?.gitDir;
  const stamp = (gitDir && statSync(join(gitDir, 'index'), { throwIfNoEntry: false })?.mtimeMs) ?? 0;
  const file = join(privateFolder(root, 'cache'), 'rules-in-place.json');
  const cached = readVersioned<{ stamp: number; at: number; files: string[] }>(file, CACHE_VERSION);
  if (!fresh && cached?.stamp === stamp && Date.now() - cached.at < CACHE_MS) return cached.files;
  const specs = CONVENTIONS.map(({ at }) => `:(glob)*/**/${at.replace(/\/$/, '/**')}`);
  const listed = new Workspace(root).git([
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...specs,
  ]);
  const paths = new Set(listed.toString().split('\0'));
  const files = [...paths].filter((path) => path && !NOT_OWN.test(path)).slice(0, MAX_NESTED);
  writeAtomically(file, JSON.stringify({ v: CACHE_VERSION, stamp, at: Date.now(), files }));
  return files;
}

const IMPORT = /(?<=^|\s)@([\w./-]+)/g;

const importsOf = ({ id, body }: Resource): string[] =>
  [...body.replace(/```[\s\S]*?```|`[^`\n]*`/g, '').matchAll(IMPORT)].map(([, path = '']) =>
    posix.join(posix.dirname(id), path.replace(/\.$/, '')),
  );

/** Without what tools put there: comments, Keelson's managed block, and lines that only import another file. */
export const ownWords = ({ body }: Pick<Resource, 'body'>): string =>
  body.replace(/<!-- keelson:begin[\s\S]*?keelson:end[^>]*-->|<!--[\s\S]*?-->|^@\S+$/gm, '').trim();

/** It skips `.mdc`, and reads an `AGENTS.md` when neither that folder nor the project's top has a file of its own. */
function correctForClaude(resources: Resource[]): void {
  const ownIn = new Set(resources.filter(({ name }) => /^CLAUDE(\.local)?$/.test(name)).map(({ folder }) => folder));
  for (const resource of resources) {
    const { id, group, folder, hosts = [] } = resource;
    if (group === 'agents' && !ownIn.has('') && !ownIn.has(folder)) resource.hosts = [...hosts, 'claude'];
    if (group === 'claude' && id.endsWith('.mdc')) resource.hosts = [];
  }
}

/** A host also has whatever its own files import, link to or repeat. */
function spreadHosts(resources: Resource[]): void {
  const byId = new Map(resources.map((resource) => [resource.id, resource]));
  const importers = new Set(resources.filter(({ hosts }) => hosts?.includes('claude')));
  for (const importer of importers) {
    for (const imported of importsOf(importer).flatMap((id) => byId.get(id) ?? [])) importers.add(imported);
  }
  const byWords = new Map<string, Set<string>>();
  for (const resource of resources) {
    const key = `${resource.folder} ${ownWords(resource)}`;
    const hosts = [
      ...(byWords.get(key) ?? []),
      ...(resource.hosts ?? []),
      ...(importers.has(resource) ? ['claude'] : []),
    ];
    byWords.set(key, new Set(hosts));
  }
  for (const resource of resources)
    resource.hosts = [...(byWords.get(`${resource.folder} ${ownWords(resource)}`) ?? [])];
}

export function inPlace(project: Project, warnings: Message[], fresh: boolean): Resource[] {
  const reader = new Reader(project.root, warnings);
  const atTop = CONVENTIONS.flatMap(({ at }) => (at.endsWith('/') ? reader.list(at.slice(0, -1)) : at));
  const resources = [...new Set([...atTop, ...nestedFiles(project, fresh)])].flatMap((id) => {
    const found = conventionOf(id);
    const text = found && reader.read(id);
    if (!found || !text?.trim()) return [];
    const { group, standing, top, nested } = found.convention;
    const { folder } = found;
    return resourceOf(text, { id, source: 'in-place', group, standing, folder, hosts: folder ? nested : top });
  });
  correctForClaude(resources);
  spreadHosts(resources);
  return resources;
}
