import { Inventory } from '@keelson/contracts/fetch-inventory';
import type { Context } from '@keelson/plugin-kit';
import type { History } from './history.ts';
import { catalogueOf } from './match/catalogue.ts';
import type { Collection } from './match/match.ts';
import { stackOfProject } from './match/stack.ts';
import { providersAmong } from './owners/providers.ts';

/** All that could do a task here. */
export async function collect(
  { project, service }: Context,
  { probes }: History,
  { host, afresh }: { host?: string; afresh?: boolean } = {},
): Promise<Collection> {
  const inventory = await service(Inventory);
  const capabilities = (afresh && (await inventory?.refresh())) || (await inventory?.capabilities());
  const providers = providersAmong(capabilities ?? [], probes);
  const catalogue = await catalogueOf(providers, project.home, inventory);
  return { providers, catalogue, stack: stackOfProject(project.root), host };
}
