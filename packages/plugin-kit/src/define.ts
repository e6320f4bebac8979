import type { Context, Operation, PacketDraft, Plugin, RunView, Service, ServiceProvider } from '@keelson/kernel';
import { type Origin, type PacketType, WorkOrderPacket } from '@keelson/protocol';

// Nothing here is required. A plugin may as well be a plain object that imports nothing.

export const definePlugin = <Options = unknown>(plugin: Plugin<Options>): Plugin<Options> => plugin;

export const defineOperation = <Input, Output, Options = unknown>(
  operation: Operation<Input, Output, Options>,
): Operation<Input, Output, Options> => operation;

export const defineService = <Api>(id: string): Service<Api> => ({ id });

export const provide = <Api, Options = unknown>(
  token: Service<Api>,
  create: (context: Context<Options>) => NoInfer<Api> | Promise<NoInfer<Api>>,
): ServiceProvider<Options, Api> => ({ token, create });

export const packet = <Data>(type: PacketType<Data>, data: NoInfer<Data>, origin: Origin = 'derived'): PacketDraft => ({
  type,
  data,
  origin,
});

/** What a plugin has contributed as `records` in this run. */
export const recordsOf = <Records>(run: Pick<RunView, 'state'>, plugin: string): Partial<Records> =>
  (run.state.records[plugin] ?? {}) as Partial<Records>;

/** The run is a `keelson check`: it judges a change that is already made, and has no worker or agent to tell anything. */
export function isBareDiff(run: Pick<RunView, 'packet'>): boolean {
  const order = run.packet(WorkOrderPacket);
  return order !== undefined && order.exec === undefined;
}
