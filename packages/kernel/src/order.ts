import type { EventName } from '@keelson/contracts/kernel';
import { KeelsonError, packetName, STAGES } from '@keelson/protocol';
import type { Manifest, PluginSlot } from './manifest.ts';
import { messages } from './messages.ts';

/** In a stage, a plugin follows the providers of what it needs from that stage. Otherwise the order is by name. */
export function inOrder(slots: readonly PluginSlot[], event: EventName): PluginSlot[] {
  const byName = [...slots].sort((a, b) => (a.manifest.name < b.manifest.name ? -1 : 1));
  const feeds = (provider: Manifest, consumer: Manifest): boolean =>
    provider !== consumer && provider.provides.some(({ id, stage }) => stage === event && consumer.needs.includes(id));

  const ordered: PluginSlot[] = [];
  const place = (slot: PluginSlot, waiting: PluginSlot[]): void => {
    if (ordered.includes(slot)) return;
    if (waiting.includes(slot)) {
      const cycle = [...waiting.slice(waiting.indexOf(slot)), slot].map(({ manifest }) => manifest.name);
      throw new KeelsonError(messages.cycle({ stage: event, plugins: cycle.join(' -> ') }));
    }
    for (const other of byName) if (feeds(other.manifest, slot.manifest)) place(other, [...waiting, slot]);
    ordered.push(slot);
  };
  for (const slot of byName) place(slot, []);
  return ordered;
}

/** Throws if these plugins cannot run together. A provider that is only switched off is not missing. */
export function checkPlugins(slots: readonly PluginSlot[]): void {
  const enabled = slots.filter((slot) => slot.enabled);
  const provided = new Set(slots.flatMap(({ manifest }) => manifest.provides.map(({ id }) => id)));
  const owners = new Map<string, string>();
  const take = (plugin: string, name: string, kind: 'theName' | 'theCommand'): void => {
    const first = owners.get(`${kind} ${name}`);
    if (first) throw new KeelsonError(messages.clash({ first, second: plugin, claim: messages[kind]({ name }) }));
    owners.set(`${kind} ${name}`, plugin);
  };
  for (const { name, needs, operations } of enabled.map((slot) => slot.manifest)) {
    const missing = needs.find((id) => !provided.has(id));
    if (missing)
      throw new KeelsonError(messages.missingProvider({ plugin: name, packet: packetName(missing), id: missing }));
    take(name, name, 'theName');
    for (const operation of operations) take(name, operation.name, 'theCommand');
  }
  for (const stage of STAGES) inOrder(enabled, stage);
}
