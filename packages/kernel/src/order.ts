import type { EventName, Manifest } from '@keelson/contracts/kernel';
import { KeelsonError, packetName, STAGES, type Stage } from '@keelson/protocol';
import { messages } from './messages.ts';
import type { PluginSlot } from './plugins.ts';

/**
 * A plugin follows the providers of what it needs, and otherwise the order is by name. Two plugins may need each
 * other's packets from different stages. Then only the packets that are due at this event decide.
 */
export function inOrder(slots: readonly PluginSlot[], event: EventName): PluginSlot[] {
  try {
    return ordered(slots, event, () => true);
  } catch {
    return ordered(slots, event, (stage) => stage === event);
  }
}

function ordered(slots: readonly PluginSlot[], event: EventName, counts: (stage: Stage) => boolean): PluginSlot[] {
  const byName = [...slots].sort((a, b) => (a.manifest.name < b.manifest.name ? -1 : 1));
  const feeds = (provider: Manifest, consumer: Manifest): boolean =>
    provider !== consumer && provider.provides.some(({ id, stage }) => counts(stage) && consumer.needs.includes(id));

  const placed: PluginSlot[] = [];
  const place = (slot: PluginSlot, waiting: PluginSlot[]): void => {
    if (placed.includes(slot)) return;
    if (waiting.includes(slot)) {
      const cycle = [...waiting.slice(waiting.indexOf(slot)), slot].map(({ manifest }) => manifest.name);
      throw new KeelsonError(messages.cycle({ stage: event, plugins: cycle.join(' -> ') }));
    }
    for (const other of byName) if (feeds(other.manifest, slot.manifest)) place(other, [...waiting, slot]);
    placed.push(slot);
  };
  for (const slot of byName) place(slot, []);
  return placed;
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
  const isStock = slots.every(({ external }) => !external);
  for (const { manifest, external } of enabled) {
    const { name, needs, operations } = manifest;
    // A built-in plugin does without any packet, which another version of its provider may lack.
    const missing = (external || isStock) && needs.find((id) => !provided.has(id));
    if (missing)
      throw new KeelsonError(messages.missingProvider({ plugin: name, packet: packetName(missing), id: missing }));
    take(name, name, 'theName');
    for (const operation of operations) take(name, operation.name, 'theCommand');
  }
  for (const stage of STAGES) inOrder(enabled, stage);
}
