export type * from './install.ts';
export { createKernel, type Kernel, type KernelSetup } from './kernel.ts';
export { type Manifest, manifestOf, type OperationManifest, type PluginSlot } from './manifest.ts';
export type { CallOptions, CallResult } from './operations.ts';
export { checkPlugins } from './order.ts';
export type * from './plugin.ts';
export { API_VERSION } from './plugin.ts';
export type { AskedChoice, RunState, Turn } from './state.ts';
