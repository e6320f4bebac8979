import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEdit } from '@keelson/contracts/kernel';
import { KeelsonError } from '@keelson/plugin-kit';
import { type Fields, fieldsOf } from '@keelson/plugin-kit/host';
import {
  type Diagnosis,
  type HookFile,
  hooksEdit,
  type InstallSite,
  isOwnServer,
  plainJsonProblem,
  SERVER,
  type Site,
  serverEntry,
  shownPath,
} from '@keelson/plugin-kit/install';
import { readBytes, readText } from '@keelson/workspace';
import { addTomlTable, parseToml, removeTomlTable, type TableName } from '@keelson/workspace/toml';
import { folderOf } from './install-assets.ts';
import { HOOKS } from './install-events.ts';
import { messages } from './install-messages.ts';

const TABLE: TableName = ['mcp_servers', SERVER];

export const configFile = (site: Site): string => join(folderOf(site), 'config.toml');

export const configOf = (site: Site): Fields =>
  parseToml(readText(configFile(site)) ?? '', shownPath(site, configFile(site)));

export function hookFile(site: InstallSite): HookFile {
  const { scope } = site;
  return {
    path: join(folderOf(site), 'hooks.json'),
    scope,
    command: site.launch('hook codex', scope === 'global' ? scope : undefined),
  };
}

/** Codex reads only plain JSON in UTF-8 there. */
export function hookFileProblem(site: Site, path: string): Diagnosis | undefined {
  if (!/^(efbb|fffe|feff)/.test(readBytes(path)?.toString('hex', 0, 2) ?? ''))
    return plainJsonProblem(site, path, HOOKS.title);
  const message = messages.rejected({ file: shownPath(site, path), problem: 'BOM' });
  return { name: 'settings', status: 'fail', message, fix: messages.correctFile() };
}

export function edits(site: InstallSite): FileEdit[] {
  const { path, command } = hookFile(site);
  const serverIn = (text: string, file: string): unknown => fieldsOf(parseToml(text, file).mcp_servers)[SERVER];
  const server: FileEdit = {
    path: configFile(site),
    edit(text, file) {
      if (serverIn(text, file) !== undefined) return text;
      // Codex passes a server only the variables that are named.
      const added = addTomlTable(text, TABLE, { ...serverEntry('%USERPROFILE%'), env_vars: ['KEELSON_HOME'] });
      if (added === undefined) throw new KeelsonError(messages.serverInline({ file }));
      return added;
    },
    revert(text, file) {
      const rest = isOwnServer(serverIn(text, file)) ? removeTomlTable(text, TABLE) : text;
      if (rest === undefined) throw new KeelsonError(messages.serverStuck({ file }));
      return rest;
    },
  };
  return [hooksEdit(path, HOOKS, command), server];
}

/** Codex reads only the first of these that exists, so a new `AGENTS.md` must not hide one of the user's fallbacks. */
export function instructionsFile(site: Site): string {
  if (site.scope === 'global') return join(folderOf(site), 'AGENTS.md');
  const fallbacks = (['project', 'global'] as const).flatMap((scope) => {
    try {
      return configOf({ ...site, scope }).project_doc_fallback_filenames ?? [];
    } catch {
      // A broken config is reported by the edit that needs it, or by `doctor`.
      return [];
    }
  });
  const names = ['AGENTS.md', ...fallbacks.map(String).filter((name) => /^[\w.-]+\.md$/i.test(name))];
  return names.map((name) => join(site.project.root, name)).find(existsSync) ?? join(site.project.root, 'AGENTS.md');
}
