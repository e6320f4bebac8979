// How a host can find facts. What is merely configured is no proof that it works.

import { RETRIEVAL_ABILITIES, type retrievalSchema } from '@keelson/contracts/fetch-inventory';
import type { Infer } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { type Ability, FINDERS, HOST_TOOLS, PROGRAMS } from './data/registry.ts';
import { auditServer } from './dependencies.ts';
import type { Scan } from './scan.ts';

const MOST_PROVIDERS = 5;

const MAY_FIND = new RegExp(
  FINDERS.flatMap(([, kinds, { source }]) => (kinds.includes('skill') ? source : [])).join('|'),
  'i',
);

type Provider = { ability: Ability; name: string; sure: boolean };

function ownTools(host: string, { settings }: Scan): Provider[] {
  return Object.entries(HOST_TOOLS[host] ?? {}).flatMap(([name, [ability, probe]]) =>
    ability && !settings.denied[host]?.includes(name) ? { ability, name, sure: !probe } : [],
  );
}

function installed(host: string, scan: Scan): Provider[] {
  const providers: Provider[] = [];
  for (const capability of scan.capabilities) {
    const { kind, name } = capability;
    if (host !== TERMINAL && capability.host !== host && capability.host !== 'any') continue;
    const ofProgram = kind === 'tool' && capability.host === 'any' && PROGRAMS[name];
    // A sandbox may keep a program from the network.
    if (ofProgram) providers.push({ ability: ofProgram, name, sure: ofProgram === 'local_only' });
    if (kind !== 'mcp' && (kind !== 'skill' || !MAY_FIND.test(name))) continue;
    for (const [ability, kinds, pattern] of FINDERS) {
      if (!kinds.includes(kind) || !pattern.test(name)) continue;
      if (kind === 'mcp' && auditServer(capability, scan).band === 'blocked_for_execution') continue;
      providers.push({ ability, name: `${kind}:${name}`, sure: false });
    }
  }
  return providers;
}

export function retrievalOf(host: string, scan: Scan): Infer<typeof retrievalSchema> {
  const all = [...ownTools(host, scan), ...installed(host, scan)];
  return RETRIEVAL_ABILITIES.map((ability) => {
    const own = all.filter((provider) => provider.ability === ability);
    return {
      ability,
      status: own.some(({ sure }) => sure) ? 'available' : own.length > 0 ? 'needs_probe' : 'unavailable',
      providers: [...new Set(own.map(({ name }) => name))].slice(0, MOST_PROVIDERS),
    };
  });
}
