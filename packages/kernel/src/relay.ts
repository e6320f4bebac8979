import type { Action, Decision } from '@keelson/protocol';
import type { OperationManifest } from './manifest.ts';
import type { CallOptions, CallResult } from './operations.ts';

/** For an operation that takes requests from others, as the spool does. Each request sees the runs as they are then. */
export interface Relay {
  /** Those of the enabled plugins. */
  operations: OperationManifest[];
  /** Calls one as an MCP tool would, so that it runs no project code and is not the user's word. */
  call(operation: string, input: unknown, options?: CallOptions): Promise<CallResult>;
  /** Takes an action through the gates and into the log, as a hook would. */
  act(action: Action): Promise<Decision>;
}
