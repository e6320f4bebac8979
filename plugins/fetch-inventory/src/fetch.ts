import {
  type Contribution,
  DependencyCapabilityAuditPacket,
  FetchPacket,
  FoundationalCapabilityPreservationPacket,
  packet,
} from '@keelson/plugin-kit';
import { MAX_AGE_DAYS } from './cache.ts';
import { auditDependencies } from './dependencies.ts';
import { PRESERVED_KINDS } from './entry.ts';
import { messages } from './messages.ts';
import type { Scan } from './scan.ts';

// Packets are logged at every prompt and read by every hook, so they hold counts and the first few entries.
const MOST_WARNINGS = 5;
const MOST_PRESERVED_OF_A_KIND = 5;

export function fetched(scan: Scan): Contribution {
  const { capabilities, searchLog, warnings } = scan;
  const capabilityInventory: Record<string, number> = {};
  for (const { kind } of capabilities) capabilityInventory[kind] = (capabilityInventory[kind] ?? 0) + 1;

  const own = capabilities.filter(({ scope, kind }) => scope === 'project' && PRESERVED_KINDS.includes(kind));
  const preserved = PRESERVED_KINDS.flatMap((wanted) =>
    own.filter(({ kind }) => kind === wanted).slice(0, MOST_PRESERVED_OF_A_KIND),
  ).map(({ name, kind, path }) => ({ name, kind, path }));

  const count = capabilities.length;
  const capabilityDiscovery = { searchLog, capabilityInventory };
  return {
    packets: [
      packet(FetchPacket, { capabilityDiscovery, warnings: warnings.slice(0, MOST_WARNINGS) }, 'observed'),
      packet(FoundationalCapabilityPreservationPacket, { preserved, total: own.length }, 'observed'),
      packet(DependencyCapabilityAuditPacket, { dependencies: auditDependencies(scan) }),
    ],
    note:
      warnings.length > 0
        ? messages.foundWithWarnings({ count, warnings: warnings.length })
        : messages.found({ count }),
    notices: scan.globalScan === 'expired' ? [messages.expired({ days: MAX_AGE_DAYS })] : [],
  };
}
