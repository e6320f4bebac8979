export { createKernel, type Kernel, type KernelSetup } from './kernel.ts';
export { checkPlugins } from './order.ts';
export type { PluginSlot } from './plugins.ts';
export { decideWithoutRun } from './without-run.ts';
