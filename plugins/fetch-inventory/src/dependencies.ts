// Scores what a run may lean on: the programs behind the project's scripts, and MCP servers. Nothing is started.
import type { DataOf, DependencyCapabilityAuditPacket } from '@keelson/plugin-kit';
import type { Needs } from './entry.ts';
import type { Machine } from './places.ts';
import { locate } from './programs.ts';
import { programsFor, type Scan } from './scan.ts';

type Dependency = DataOf<typeof DependencyCapabilityAuditPacket>['dependencies'][number];

/** A fact, and the most that a dependency can score with it. */
type Limit = [ceiling: number, reason: string];

function scored(name: string, limits: Limit[]): Dependency {
  const score = Math.min(...limits.map(([ceiling]) => ceiling));
  const lower = score >= 50 ? 'needs_upgrade_or_probe' : 'blocked_for_execution';
  const band = score >= 85 ? 'eligible' : score >= 70 ? 'confirm_or_fetch_more' : lower;
  return { name, score, band, reasons: limits.map(([, reason]) => reason) };
}

function limitsOfServer({ program, remote, variables = [], disabled }: Needs, machine: Machine): Limit[] {
  if (disabled) return [[0, 'switched off in its config']];
  const unset = variables.filter((name) => !machine.env[name]).map((name): Limit => [50, `${name} is not set`]);
  if (!program) return [remote ? [65, 'remote, and not probed'] : [0, 'names no command and no URL'], ...unset];
  if (program.includes('$')) return [[65, 'its command is known only to the host'], ...unset];
  return [
    locate(program, machine) ? [80, 'its program is there, not probed'] : [20, 'its program is missing'],
    ...unset,
  ];
}

/** A dependency is never dropped for its score. */
export function auditDependencies({ capabilities, machine }: Scan): Dependency[] {
  const programs = programsFor(capabilities).map((program) => {
    const onPath = capabilities.some(({ kind, name }) => kind === 'tool' && name === program);
    return scored(program, [onPath ? [100, 'on PATH'] : [20, 'not on PATH']]);
  });
  const servers = capabilities
    .filter(({ kind }) => kind === 'mcp')
    .map(({ name, needs = {} }) => scored(`mcp:${name}`, limitsOfServer(needs, machine)));
  const all = [...programs, ...servers];
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}
