// Host configs hold credentials. Only names are taken from them: never an argument, URL, header or variable's value.
import { stringOf } from '@keelson/plugin-kit/host';
import type { Entry, Needs } from '../entry.ts';
import { json, json5, listOf, type Table, tableAt, toml } from './syntax.ts';

export type Parse = (text: string, file: string) => Entry[] | Promise<Entry[]>;

const SCRIPT = /(?:^|[\s/\\"'])([\w-]{1,60}\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s))(?=[\s"']|$)/;
const PROGRAM = /^(?:[^\s=]*[/\\])?([a-z][\w.-]{0,30})(?=[\s:]|$)/i;

/** A webhook's URL is itself a secret. */
const withoutUrls = (text: string): string =>
  text
    .trim()
    .slice(0, 1_000)
    .replace(/\w+:\/\/\S*/g, '');

/** The script or program that a command line starts. */
function startedBy(command: string): string | undefined {
  const line = withoutUrls(command);
  return SCRIPT.exec(line)?.[1] ?? PROGRAM.exec(line)?.[1];
}

/** Claude Code and Codex group their hooks under a matcher. Cursor lists them flat. */
function hooksIn(config: Table): Entry[] {
  const events = tableAt(config, 'hooks');
  const disabled = config.disableAllHooks === true;
  // A plugin's manifest may wrap them once more.
  return Object.entries('hooks' in events ? tableAt(events, 'hooks') : events).flatMap(([event, groups]) =>
    listOf(groups)
      .map((group) => tableAt(group))
      .flatMap((group) => ('hooks' in group ? listOf(group.hooks) : [group]))
      .map((hook): Entry => {
        const { command, type } = tableAt(hook);
        const runs = startedBy(stringOf(command) ?? '') ?? stringOf(type) ?? 'command';
        return { kind: 'hook', name: `${event}: ${runs}`, needs: { identity: JSON.stringify(hook), disabled } };
      }),
  );
}

function permissionsIn(config: Table): Entry[] {
  return ['allow', 'ask', 'deny'].flatMap((list) =>
    listOf(tableAt(config, 'permissions')[list]).flatMap((rule): Entry[] => {
      const [, tool, scope] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(stringOf(rule) ?? '') ?? [];
      if (!tool) return [];
      const isPath = ['Read', 'Edit', 'Write'].includes(tool);
      const shown = scope === undefined ? '' : `(${isPath ? scope : (PROGRAM.exec(withoutUrls(scope))?.[1] ?? '…')})`;
      return [
        { kind: 'permission', name: `${list} ${tool}${shown}`, needs: { identity: `${scope}`.replace(/[: ]\*$/, '') } },
      ];
    }),
  );
}

function needsOf(server: Table): Needs {
  const variables = [...JSON.stringify(server).matchAll(/\$\{(?:env:)?([A-Z][A-Z\d_]*)\}/g)]
    .map(([, name]) => name ?? '')
    .filter((name) => !/^(?:CLAUDE_|CURSOR_|PLUGIN_)/.test(name));
  const bearer = stringOf(server.bearer_token_env_var);
  if (bearer && /^[A-Z][A-Z_]*$/.test(bearer)) variables.push(bearer);
  return {
    program: stringOf(server.command),
    remote: 'url' in server,
    variables: [...new Set(variables)],
    server,
    disabled: server.enabled === false || server.disabled === true,
  };
}

function serversIn(servers: Table): Entry[] {
  return Object.entries(servers).map(([name, value]) => {
    const server = tableAt(value);
    return { kind: 'mcp', name, description: stringOf(server.description), needs: needsOf(server) };
  });
}

function enabledIn(entries: Table, kind: Entry['kind']): Entry[] {
  return Object.entries(entries)
    .filter(([, entry]) => entry !== false && tableAt(entry).enabled !== false)
    .map(([name]) => ({ kind, name }));
}

/** `settings.json`, `hooks.json`, `mcp.json` and their like. */
export const hostSettings: Parse = (text, file) => {
  const config = json(text, file);
  return [...hooksIn(config), ...permissionsIn(config), ...serversIn(tableAt(config, 'mcpServers'))];
};

/** A plugin's `.mcp.json` may leave out the wrapping key. */
export const mcpServers: Parse = (text, file) => {
  const config = json(text, file);
  if ('mcpServers' in config) return serversIn(tableAt(config, 'mcpServers'));
  return serversIn(config).filter(({ needs }) => needs?.program || needs?.remote);
};

/** `~/.claude.json`: the user's own servers, and those that they added for this project alone. */
export const claudeUserConfig =
  (project: string): Parse =>
  (text, file) => {
    const config = json(text, file);
    const own = [project, project.replaceAll('\\', '/')].map((key) => tableAt(config, 'projects', key, 'mcpServers'));
    return serversIn(Object.assign({}, tableAt(config, 'mcpServers'), ...own));
  };

export const codexConfig: Parse = async (text, file) => {
  const config = await toml(text, file);
  return [
    ...hooksIn(config),
    ...listOf(config.notify)
      .slice(0, 1)
      .map((): Entry => ({ kind: 'hook', name: `notify: ${startedBy(listOf(config.notify).join(' ')) ?? 'command'}` })),
    ...Object.entries(tableAt(config, 'agents')).flatMap(([name, role]): Entry[] =>
      typeof role === 'object' ? [{ kind: 'agent', name, description: stringOf(tableAt(role).description) }] : [],
    ),
    ...serversIn(tableAt(config, 'mcp_servers')),
    ...enabledIn(tableAt(config, 'plugins'), 'plugin'),
  ];
};

export const openclawConfig: Parse = async (text, file) => {
  const config = await json5(text, file);
  const agents = listOf(tableAt(config, 'agents').list).flatMap((agent): Entry[] => {
    const name = stringOf(tableAt(agent).id);
    return name ? [{ kind: 'agent', name }] : [];
  });
  return [
    ...agents,
    ...enabledIn(tableAt(config, 'agents', 'entries'), 'agent'),
    ...serversIn({ ...tableAt(config, 'mcpServers'), ...tableAt(config, 'mcp', 'servers') }),
    ...enabledIn(tableAt(config, 'plugins', 'entries'), 'plugin'),
    ...enabledIn(tableAt(config, 'hooks', 'internal', 'entries'), 'hook'),
  ];
};

/** A plugin's `.lsp.json`. */
export const languageServers: Parse = (text, file) =>
  Object.keys(json(text, file)).map((name) => ({ kind: 'tool', name: `lsp:${name}` }));

const INDEXED: Record<string, Entry['kind']> = {
  agents: 'agent',
  skills: 'skill',
  commands: 'command',
  plugins: 'plugin',
};

/** A Meta_Kim capability index. It also lists the reference pages of each skill, which are no skills. */
export const capabilityIndex: Parse = (text, file) => {
  const index = json(text, file);
  return Object.entries(INDEXED).flatMap(([field, kind]) =>
    Object.values(index[field] ?? tableAt(index, 'byCapabilityType', field)).flatMap((each): Entry[] => {
      const { id, name = id, description, path } = tableAt(each);
      const isPage = kind === 'skill' && /references\//.test(`${id} ${path}`);
      return typeof name === 'string' && !isPage
        ? [{ kind, name: name.replace(/\/SKILL(?:\.md)?$/, ''), description: stringOf(description) }]
        : [];
    }),
  );
};

/** A file of standing instructions, such as `AGENTS.md`. */
export const instructions: Parse = (text, file) =>
  text.trim() ? [{ kind: 'rule', name: file.slice(file.lastIndexOf('/') + 1) }] : [];
