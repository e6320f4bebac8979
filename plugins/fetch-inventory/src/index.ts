import {
  DependencyCapabilityAuditPacket,
  FetchPacket,
  Inventory,
  type InventoryApi,
} from '@keelson/contracts/fetch-inventory';
import { definePlugin, defineService, provide } from '@keelson/plugin-kit';
import { inventory } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { FoundationalCapabilityPreservationPacket } from './packets.ts';
import type { Scanner } from './service.ts';

const Scans = defineService<Scanner>('keelson.dev/inventoryScan/v2');

export default definePlugin<Options>({
  name: 'fetch-inventory',
  description: 'Finds the agents, skills, commands, hooks and tools that a run can use.',
  options: optionsSchema,
  outward: ['roots', 'systemRoot'],
  provides: [FetchPacket, FoundationalCapabilityPreservationPacket, DependencyCapabilityAuditPacket],
  contribute: {
    async Fetch(_, context) {
      const scanner = await context.service(Scans);
      return scanner && (await import('./fetch.ts')).fetched(scanner, context);
    },
    Review: async (_, context) => ({ findings: await (await import('./preservation.ts')).lostCapabilities(context) }),
  },
  services: [
    provide<Scanner, Options>(Scans, async (context) => (await import('./service.ts')).scannerOf(context)),
    provide<InventoryApi, Options>(Inventory, async (context) => {
      const { inventoryOf, scannerOf } = await import('./service.ts');
      return inventoryOf(context, (await context.service(Scans)) ?? scannerOf(context));
    }),
  ],
  operations: [inventory],
});
