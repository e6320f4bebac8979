import {
  DependencyCapabilityAuditPacket,
  definePlugin,
  defineService,
  FetchPacket,
  FoundationalCapabilityPreservationPacket,
  Inventory,
  provide,
} from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { withoutNeeds } from './entry.ts';
import { inventory } from './operation.ts';
import type { Options, Scan } from './scan.ts';

/** A service, so that Fetch and whoever asks for the inventory share one scan. */
const LatestScan = defineService<Scan>('keelson.dev/inventoryScan/v1');

export default definePlugin<Options>({
  name: 'fetch-inventory',
  description: 'Finds the agents, skills, commands, hooks and tools that a run can use.',
  options: () => z.strictObject({ roots: z.optional(z.array(z.string())) }),
  provides: [FetchPacket, FoundationalCapabilityPreservationPacket, DependencyCapabilityAuditPacket],
  contribute: {
    async Fetch(_, { service }) {
      const scan = await service(LatestScan);
      return scan && (await import('./fetch.ts')).fetched(scan);
    },
    async Review(_, context) {
      const { touched, base } = context.run.state;
      if (touched?.length === 0 || !base) return undefined;
      return { findings: await (await import('./preservation.ts')).lostCapabilities(context) };
    },
  },
  services: [
    provide<Scan, Options>(LatestScan, async (context) => (await import('./scan.ts')).scan(context)),
    provide(Inventory, ({ service }) => ({
      capabilities: async () => (await service(LatestScan))?.capabilities.map(withoutNeeds) ?? [],
    })),
  ],
  operations: [inventory],
});
