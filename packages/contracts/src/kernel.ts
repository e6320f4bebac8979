// What the kernel and a plugin promise each other.
export * from './kernel/hook-times.ts';
export type * from './kernel/installer.ts';
export * from './kernel/manifest.ts';
export * from './kernel/plugin.ts';
export * from './kernel/report.ts';
export * from './kernel/state.ts';
