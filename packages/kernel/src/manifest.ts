import { API_VERSION, type EventName, type OperationManifest, type Plugin } from '@keelson/contracts/kernel';
import {
  defineMessages,
  isStage,
  type JsonSchema,
  jsonSchemaOf,
  KeelsonError,
  PACKET_ID,
  type PacketType,
  type Text,
} from '@keelson/protocol';
import { EVENTS, LISTENER_KINDS, type ListenerKind } from './events.ts';
import { messages } from './messages.ts';

/** A plugin as plain data: enough to order it, list its commands and know when to load it. */
export interface Manifest {
  name: string;
  description: string;
  needs: string[];
  provides: Omit<PacketType, 'schema'>[];
  listens: Record<ListenerKind, EventName[]>;
  services: string[];
  operations: OperationManifest[];
  options?: JsonSchema;
  host?: string;
  locales?: Plugin['locales'];
  onlyWith?: string[];
  idleWithout?: Plugin['idleWithout'];
  assets?: true;
}

export interface PluginSlot {
  manifest: Manifest;
  load(): Promise<Plugin>;
  enabled: boolean;
  /** From the config, not yet validated. */
  options?: unknown;
  /** What `options` comes to when the config gives none. It spares a hook the validation. */
  defaults?: unknown;
  /** Not shipped with Keelson, so even a busy loop in it is cut off. */
  external?: boolean;
}

const FIELDS = [...LISTENER_KINDS, 'needs', 'provides', 'operations', 'services'];

export const packetId = (type: PacketType | string): string => (typeof type === 'string' ? type : type?.id);

const faults = defineMessages('kernel.fault', {
  name: 'its default export must be an object with a `name` of letters, digits and dashes',
  api: 'it needs plugin API {version}, so update Keelson',
  misspelt: 'one of its fields is misspelt, and should be `{field}`',
  provides: 'each of `provides` must be like {example}',
  event: '"{event}" is not one of the events: {events}',
  listener: '`{kind}.{event}` must be a function',
  operation: 'each operation needs a `name` of one or two lower-case words, and a `run` function',
});

/** `source` names the plugin's file or package in errors. */
export function manifestOf(plugin: Plugin, source = plugin?.name): Manifest {
  const refuse = (cause: Text): never => {
    throw new KeelsonError(messages.badPlugin({ source, cause }));
  };
  if (typeof plugin?.name !== 'string' || !/^[a-z@][\w@/.-]*$/i.test(plugin.name) || plugin.name === 'kernel') {
    refuse(faults.name());
  }
  if ((plugin.apiVersion ?? 1) > API_VERSION) refuse(faults.api({ version: String(plugin.apiVersion) }));

  const misspelt = FIELDS.find((field) => (field.endsWith('s') ? field.slice(0, -1) : `${field}s`) in plugin);
  if (misspelt) refuse(faults.misspelt({ field: misspelt }));

  const provides = (plugin.provides ?? []).map(({ id, stage, optional }) =>
    PACKET_ID.test(id) && isStage(stage)
      ? { id, stage, optional }
      : refuse(faults.provides({ example: '{ id: "example.com/myPacket/v1", stage: "Review" }' })),
  );
  const listens = Object.fromEntries(
    LISTENER_KINDS.map((kind) => [
      kind,
      Object.entries(plugin[kind] ?? {}).map(([event, listener]) => {
        if (!(EVENTS as string[]).includes(event)) refuse(faults.event({ event, events: EVENTS.join(', ') }));
        return typeof listener === 'function' ? event : refuse(faults.listener({ kind, event }));
      }),
    ]),
  ) as Manifest['listens'];
  const operations = (plugin.operations ?? []).map((operation) => {
    const { name, summary, args, document, batch, caller, listed, input } = operation;
    if (!/^[a-z][a-z\d-]*( [a-z][a-z\d-]*)?$/.test(name ?? '') || typeof operation.run !== 'function') {
      refuse(faults.operation());
    }
    return {
      name,
      summary,
      args,
      document,
      batch,
      caller,
      listed,
      recordsOnly: operation.recordsOnly,
      listedIf: operation.listedIf && (true as const),
      tool: operation.tool,
      input: input ? jsonSchemaOf(input) : { type: 'object' },
    };
  });

  return {
    name: plugin.name,
    description: plugin.description ?? '',
    needs: (plugin.needs ?? []).map(packetId),
    provides,
    listens,
    services: (plugin.services ?? []).map(({ token }) => token.id),
    operations,
    options: plugin.options && jsonSchemaOf(plugin.options),
    host: plugin.host?.name,
    locales: plugin.locales,
    onlyWith: plugin.onlyWith,
    idleWithout: plugin.idleWithout,
    assets: plugin.assets && true,
  };
}
