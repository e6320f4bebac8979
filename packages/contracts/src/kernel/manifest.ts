// A plugin as plain data, and the check that it is one.

import {
  defineMessages,
  isStage,
  type JsonSchema,
  jsonSchemaOf,
  KeelsonError,
  PACKET_ID,
  type PacketType,
  STAGES,
  type Text,
} from '@keelson/protocol';
import { API_VERSION, type EventName, type OperationManifest, type Plugin } from './plugin.ts';

const EVENTS: EventName[] = [
  ...STAGES,
  'session.start',
  'prompt',
  'tool.before',
  'tool.after',
  'stop',
  'session.end',
  'stage.entered',
  'stage.ended',
  'stage.returned',
  'run.closed',
  'dialog',
  'choice.asked',
  'choice.answered',
];

/** In the order that they run. */
export const LISTENER_KINDS = ['contribute', 'object', 'observe'] as const;
export type ListenerKind = (typeof LISTENER_KINDS)[number];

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
  protects?: string[];
  locales?: Plugin['locales'];
  outward?: string[];
  onlyWith?: string[];
  idleWithout?: Plugin['idleWithout'];
  assets?: true;
}

const FIELDS = [...LISTENER_KINDS, 'needs', 'provides', 'operations', 'services'];

export const idOf = (type: { id: string } | string): string => (typeof type === 'string' ? type : type?.id);

const messages = defineMessages('kernel', {
  badPlugin: '{source} is not a usable plugin: {cause}.',
});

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
        if (!(EVENTS as string[]).includes(event) && !PACKET_ID.test(event))
          refuse(faults.event({ event, events: EVENTS.join(', ') }));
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
    needs: (plugin.needs ?? []).map(idOf),
    provides,
    listens,
    services: (plugin.services ?? []).map(({ token }) => token.id),
    operations,
    options: plugin.options && jsonSchemaOf(plugin.options),
    host: plugin.host?.name,
    protects: plugin.host?.protects,
    locales: plugin.locales,
    outward: plugin.outward,
    onlyWith: plugin.onlyWith,
    idleWithout: plugin.idleWithout,
    assets: plugin.assets && true,
  };
}
