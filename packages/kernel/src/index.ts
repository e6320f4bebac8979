export { createKernel, type Kernel, type KernelSetup } from './kernel.ts';
export { type Manifest, manifestOf, type PluginSlot } from './manifest.ts';
export { checkPlugins } from './order.ts';
