import type { Capability } from '@keelson/contracts/fetch-inventory';
import type { Selection, WorkerTask } from '@keelson/contracts/route';
import { textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import type { Probe } from '../packets.ts';
import { EXECUTION_AGENTS } from './execution.ts';

/** A capability that can own work, or that an owner can work with. */
export interface Provider extends Capability {
  /** Words that call for it, beside its name. */
  cues?: string;
  /** How it works. */
  brief?: string;
  /** For a built-in owner: the hosts that have it as a subagent. */
  installedIn?: string[];
}

/** What Keelson's own agents are called in a host. */
export const SHIPPED_PREFIX = 'keelson-';

/** They route and review, or stand for no skill at all, so they never own the work. */
const NEVER_OWNERS =
  /^(?:general[- _]purpose|default|main|worker|claude|codex|cursor|openclaw|workspace|(?:meta|keelson)-(?:warden|conductor|scout|artisan|genesis|sentinel|librarian|prism|chrysalis|theory)|keelson)$/i;

const ROUTABLE: readonly Capability['kind'][] = ['agent', 'skill', 'command', 'prompt', 'mcp', 'script'];
const LONGEST_TOOL_LIST = 3_000;
const LONGEST_BRIEF = 300;

export const mayOwn = (name: string): boolean => !NEVER_OWNERS.test(name);

export const keyOf = ({ kind, name }: { kind: string; name: string }): string => `${kind} ${name}`;

/** A server's config says nothing of what it does, so its words come from the tools that a probe saw. */
export function providersAmong(capabilities: Capability[], probes: Map<string, Probe>): Provider[] {
  const isShipped = ({ name, plugin }: Capability): boolean => name.startsWith(SHIPPED_PREFIX) || plugin === 'keelson';
  const shipped = capabilities.filter(isShipped);
  const own = capabilities
    .filter((capability) => ROUTABLE.includes(capability.kind) && mayOwn(capability.name) && !isShipped(capability))
    .map((capability) => {
      const tools = probes.get(keyOf(capability))?.tools?.map(({ name, description }) => `${name}: ${description}`);
      if (!tools) return capability;
      return {
        ...capability,
        description: [capability.description, ...tools].join(' ').trim().slice(0, LONGEST_TOOL_LIST),
      };
    });
  const builtIn = EXECUTION_AGENTS.map((agent): Provider => {
    const copies = shipped.filter(({ kind, name }) => kind === 'agent' && name === SHIPPED_PREFIX + agent.name);
    const place = { host: 'any', scope: 'builtin', path: `builtin:${agent.name}`, plugin: copies[0]?.plugin } as const;
    return { ...agent, ...place, kind: 'agent', installedIn: copies.map(({ host }) => host) };
  });
  return [...own, ...builtIn];
}

export const briefOf = ({ brief, description = '', path }: Provider): string =>
  brief ?? textOf(messages.definedIn({ description: description.slice(0, LONGEST_BRIEF), path })).trim();

export function selectionOf(provider: Provider, host: string | undefined): Selection {
  const { kind, name, path, plugin, installedIn } = provider;
  const loaded = host !== undefined && (installedIn?.includes(host) ?? [host, 'any'].includes(provider.host));
  const own = installedIn ? SHIPPED_PREFIX + name : name;
  return { kind, name, path, callAs: loaded ? (plugin && kind !== 'mcp' ? `${plugin}:${own}` : own) : undefined };
}

export function ownerOf(provider: Provider, host: string | undefined): NonNullable<WorkerTask['owner']> {
  const { name, path, callAs } = selectionOf(provider, host);
  return { name, brief: briefOf(provider), path: provider.scope === 'builtin' ? undefined : path, callAs };
}

/** Hosts put a plugin's name in front, and Keelson its own. */
export const isCalled = ({ name, scope }: Provider, given: string): boolean =>
  [name, ...(scope === 'builtin' ? [SHIPPED_PREFIX + name] : [])].includes(given.slice(given.lastIndexOf(':') + 1)) ||
  name === given;
