import type { Context, Operation, PacketDraft, Plugin, Service, ServiceProvider } from '@keelson/contracts/kernel';
import type { Origin, PacketType } from '@keelson/protocol';

// Nothing here is required. A plugin may as well be a plain object that imports nothing.

export const definePlugin = <Options = unknown>(plugin: Plugin<Options>): Plugin<Options> => plugin;

export const defineOperation = <Input, Output, Options = unknown>(
  operation: Operation<Input, Output, Options>,
): Operation<Input, Output, Options> => operation;

export const provide = <Api, Options = unknown>(
  token: Service<Api>,
  create: (context: Context<Options>) => NoInfer<Api> | Promise<NoInfer<Api>>,
): ServiceProvider<Options, Api> => ({ token, create });

export const packet = <Data>(type: PacketType<Data>, data: NoInfer<Data>, origin: Origin = 'derived'): PacketDraft => ({
  type,
  data,
  origin,
});
