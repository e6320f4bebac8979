// The matrices and the dependency registry, with a project's own additions.

import { join } from 'node:path';
import { type FetchPacket, SUPPORT_LEVELS, type SupportLevel } from '@keelson/contracts/fetch-inventory';
import type { DataOf, Text } from '@keelson/plugin-kit';
import { stringOf } from '@keelson/plugin-kit/host';
import { redact } from '@keelson/workspace';
import { type Matrix, OS_MATRIX, RUNTIME_MATRIX } from './data/matrices.ts';
import { listOf, type Table, tableAt } from './formats/syntax.ts';
import type { Options } from './options.ts';
import { tableIn } from './where/bundles.ts';
import type { Machine } from './where/places.ts';

type Fetched = DataOf<typeof FetchPacket>;
export type Registered = NonNullable<Options['dependencies']>[number];

export interface ProjectData {
  runtime: Table;
  os: Table;
  registered: Registered[];
  log: Fetched['capabilityDiscovery']['searchLog'];
  warnings: Text[];
}

export function projectDataOf({ root }: Machine): ProjectData {
  const [log, warnings]: [ProjectData['log'], Text[]] = [[], []];
  const read = (source: string): Table => {
    const before = warnings.length;
    const table = tableIn(join(root, source), source, warnings);
    const count = Object.keys(table ?? {}).length;
    log.push({
      source,
      count,
      status: warnings.length > before ? 'unreadable' : !table ? 'absent' : count ? 'found' : 'empty',
    });
    return table ?? {};
  };
  const [runtime, os] = [read('config/runtime-capability-matrix.json'), read('config/os-compatibility-matrix.json')];
  const registry = read('config/capability-index/dependency-project-registry.json');
  const registered = listOf(registry.projects ?? registry.dependencies).flatMap((each): Registered[] => {
    const { id, name = id, program, role } = tableAt(each);
    if (typeof name !== 'string') return [];
    const known = role === 'decision_protocol' || role === 'executor' || role === 'reference';
    return [{ name: redact(name), program: stringOf(program), role: known ? role : undefined }];
  });
  return { runtime, os, registered, log, warnings };
}

const isLevel = (value: unknown): value is SupportLevel => SUPPORT_LEVELS.some((level) => level === value);

function rowOf(matrix: Matrix, corrections: Table, host: string): Record<string, SupportLevel> {
  const unknown = Object.keys(matrix.claude ?? {}).map((name): [string, SupportLevel] => [name, 'unknown']);
  const corrected = Object.entries(tableAt(corrections, host)).filter((cell): cell is [string, SupportLevel] =>
    isLevel(cell[1]),
  );
  return { ...Object.fromEntries(unknown), ...matrix[host], ...Object.fromEntries(corrected) };
}

function osOf({ env }: Machine): string {
  if (process.platform === 'linux') return env.WSL_DISTRO_NAME ? 'wsl2' : 'linux';
  return process.platform === 'darwin' ? 'macos' : process.platform === 'win32' ? 'windows' : process.platform;
}

export function supportOf(host: string, machine: Machine, data: ProjectData): NonNullable<Fetched['support']> {
  const os = osOf(machine);
  return {
    host,
    os,
    osSupport: rowOf(OS_MATRIX, data.os, host)[os] ?? 'unknown',
    runtime: rowOf(RUNTIME_MATRIX, data.runtime, host),
  };
}
