import { DependencyCapabilityAuditPacket, FetchPacket } from '@keelson/contracts/fetch-inventory';
import { TaskClassification } from '@keelson/contracts/intake';
import { type Contribution, packet, type RunContext, recordsOf, type Text } from '@keelson/plugin-kit';
import { keepBaseline, preservedIn } from './baseline.ts';
import { MAX_AGE_DAYS } from './cache.ts';
import { auditDependencies, type Dependency } from './dependencies.ts';
import { messages } from './messages.ts';
import { FoundationalCapabilityPreservationPacket } from './packets.ts';
import { retrievalOf } from './retrieval.ts';
import type { Scan } from './scan.ts';
import type { Scanner } from './service.ts';
import { supportOf } from './support.ts';

// Packets are logged at every prompt and read by every hook, so they hold counts and the first few entries.
const MOST_WARNINGS = 5;

type Records = { refreshed: boolean; warned: string[] };

/** The places that held something or could not be read, with those of plugins as one. `keelson inventory` lists every place. */
function shortLog(log: Scan['searchLog']): Scan['searchLog'] {
  const telling = log.filter(({ status }) => status === 'found' || status === 'unreadable');
  const ofPlugins = telling.filter(({ source, status }) => source.startsWith('plugin ') && status === 'found');
  const count = ofPlugins.reduce((sum, line) => sum + line.count, 0);
  return [
    ...telling.filter((line) => !ofPlugins.includes(line)),
    ...(count > 0 ? [{ source: 'plugin *', status: 'found', count } as const] : []),
  ];
}

/** The servers that the user asks for by name, and that cannot work as they are. */
function wantedInVain(dependencies: Dependency[], prompt: string): Dependency[] {
  const text = prompt.toLowerCase();
  if (!/\bmcp\b/.test(text)) return [];
  const words = new Set(text.split(/[^\w-]+/));
  return dependencies.filter(
    ({ name, score }) => score <= 50 && name.startsWith('mcp:') && words.has(name.slice(4).toLowerCase()),
  );
}

export async function fetched(scanner: Scanner, { run }: RunContext): Promise<Contribution> {
  const { host, turn } = run.state;
  const { refreshed, warned = [] } = recordsOf<Records>(run, 'fetch-inventory');
  const isRisky = !refreshed && run.packet(TaskClassification)?.path === 'regulated_path';
  const scan = await (isRisky ? scanner.refreshed() : scanner.latest());
  const { capabilities, warnings } = scan;
  keepBaseline(run, scan);

  const capabilityInventory: Record<string, number> = {};
  for (const { kind } of capabilities) capabilityInventory[kind] = (capabilityInventory[kind] ?? 0) + 1;

  const dependencies = auditDependencies(scan, host);
  const inVain = wantedInVain(dependencies, turn.prompt).filter(({ name }) => !warned.includes(name));
  const notices: Text[] = inVain.map(({ name, reasons: [why = ''], suggestion = '' }) =>
    messages.serverUnfit({ name: name.slice(4), why, suggestion }),
  );
  if (scan.globalScan === 'expired') notices.push(messages.expired({ days: MAX_AGE_DAYS }));

  const count = capabilities.length;
  const support = supportOf(host, scan.machine, scan.data);
  const lacking = Object.entries(support.runtime).filter(([, level]) => level !== 'native');
  const found = {
    capabilityDiscovery: { searchLog: shortLog(scan.searchLog), capabilityInventory },
    warnings: warnings.slice(0, MOST_WARNINGS),
    retrieval: retrievalOf(host, scan).filter(
      ({ ability, status }) => status !== 'unavailable' && ability !== 'local_only',
    ),
    support: { ...support, runtime: Object.fromEntries(lacking) },
  };
  return {
    packets: [
      packet(FetchPacket, found, 'observed'),
      packet(FoundationalCapabilityPreservationPacket, { total: preservedIn(scan) }, 'observed'),
      packet(DependencyCapabilityAuditPacket, {
        dependencies: dependencies.filter(({ name, score }) => name.includes(':') || score < 100),
      }),
    ],
    records:
      isRisky || inVain.length > 0
        ? { refreshed: isRisky || !!refreshed, warned: [...warned, ...inVain.map(({ name }) => name)] }
        : undefined,
    note:
      warnings.length > 0
        ? messages.foundWithWarnings({ count, warnings: warnings.length })
        : messages.found({ count }),
    notices,
  };
}
