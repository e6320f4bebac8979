// Scores what a run may lean on: programs, MCP servers and registered projects. Nothing is started.

import type { DependencyCapabilityAuditPacket } from '@keelson/contracts/fetch-inventory';
import { type DataOf, type Text, textOf } from '@keelson/plugin-kit';
import { DECISION_PROTOCOL } from './data/registry.ts';
import type { Found } from './entry.ts';
import { messages } from './messages.ts';
import { locate, programsFor } from './programs.ts';
import type { Scan } from './scan.ts';
import { launchOf } from './servers.ts';
import type { Registered } from './support.ts';

export type Dependency = DataOf<typeof DependencyCapabilityAuditPacket>['dependencies'][number];

/** A fact, the most that a dependency can score with it, and what would lift it. */
type Limit = [ceiling: number, reason: Text, suggestion?: Text];

function scored(name: string, limits: Limit[], more?: Pick<Dependency, 'role' | 'state'>): Dependency {
  const [[score, , suggestion] = [0]] = limits.sort(([a], [b]) => a - b);
  const lower = score >= 50 ? 'needs_upgrade_or_probe' : 'blocked_for_execution';
  const band = score >= 85 ? 'eligible' : score >= 70 ? 'confirm_or_fetch_more' : lower;
  const reasons = limits.map(([, reason]) => textOf(reason));
  return {
    name,
    score,
    band,
    reasons,
    role: 'executor',
    ...more,
    ...(suggestion && { suggestion: textOf(suggestion) }),
  };
}

function limitsOfServer(server: Found, { machine, settings }: Scan): Limit[] {
  const { program, remote, variables = [], disabled } = server.needs ?? {};
  const file = server.path;
  if (disabled || (file === '.mcp.json' && settings.refusedServers.includes(server.name))) {
    return [[0, messages.switchedOff(), messages.switchOn()]];
  }
  const unset = variables
    .filter((name) => !machine.env[name])
    .map((name): Limit => [50, messages.unset({ name }), messages.setIt({ name })]);
  const probe = messages.probeIt();
  if (!program)
    return [remote ? [65, messages.remote(), probe] : [0, messages.noCommand(), messages.correct({ file })], ...unset];
  const launch = launchOf(server, machine);
  const command = launch && 'command' in launch ? launch.command : program;
  if (command.includes('$')) return [[65, messages.commandUnknown(), probe], ...unset];
  return [
    locate(command, machine)
      ? [80, messages.notProbed(), probe]
      : [20, messages.programMissing(), messages.installOrCorrect({ file })],
    ...unset,
  ];
}

export const auditServer = (server: Found, scan: Scan): Dependency =>
  scored(`mcp:${server.name}`, limitsOfServer(server, scan));

const limitOfProgram = (program: string, isThere: boolean): Limit =>
  isThere ? [100, messages.onPath()] : [20, messages.notOnPath(), messages.install({ program })];

function auditRegistered({ name, program, role }: Registered, { capabilities, machine }: Scan): Dependency {
  const skill = capabilities.find((each) => each.kind === 'skill' && each.name.toLowerCase() === name.toLowerCase());
  const id = skill ? `skill:${skill.name}` : name;
  if (role === 'decision_protocol' || (!role && DECISION_PROTOCOL.test(name))) {
    const limit: Limit = skill
      ? [84, messages.decidesOnly()]
      : [40, messages.notInstalled(), messages.install({ program: name })];
    return scored(id, [limit], {
      role: 'decision_protocol',
      state: skill ? 'eligible_for_decision_route' : 'external_reference',
    });
  }
  if (role === 'reference' || (!role && !program && !skill)) {
    return scored(id, [[40, messages.referenceOnly()]], { role: 'reference', state: 'external_reference' });
  }
  if (skill && !program) return scored(id, [[90, messages.installedSkill()]], { state: 'installed_skill_candidate' });
  return scored(id, [limitOfProgram(program ?? name, locate(program ?? name, machine) !== undefined)]);
}

/** A dependency is never dropped for its score. Of two servers with one name, that of `host` stands. */
export function auditDependencies(scan: Scan, host?: string): Dependency[] {
  const { capabilities } = scan;
  const tools = new Set(capabilities.filter(({ kind }) => kind === 'tool').map(({ name }) => name));
  const protocols = capabilities.filter(({ kind, name }) => kind === 'skill' && DECISION_PROTOCOL.test(name));
  const servers = capabilities.filter(({ kind }) => kind === 'mcp');
  const isOwn = (server: Found): boolean => server.host === host;
  const all = [
    ...[...scan.data.registered, ...protocols.map(({ name }) => ({ name }))].map((each) => auditRegistered(each, scan)),
    ...programsFor(capabilities).map((program) => scored(program, [limitOfProgram(program, tools.has(program))])),
    ...[...servers.filter(isOwn), ...servers].map((server) => auditServer(server, scan)),
  ];
  const seen = new Set<string>();
  return all.filter(({ name }) => !seen.has(name) && seen.add(name));
}
