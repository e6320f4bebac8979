// V8 prepares for a long life: it seeds its hash tables against crafted keys, starts threads and a small heap, and soon
// compiles code and patterns a second time. That is a fifth of a hook's time, and a hook is over before it gains.

/** V8's own flags, each with its usual value. */
const TUNING = {
  '--no-rehash-snapshot': '--rehash-snapshot',
  '--min-semi-space-size=16': '--min-semi-space-size=0',
  '--regexp-tier-up-ticks=200': '--regexp-tier-up-ticks=1',
  '--baseline-batch-compilation-threshold=100000': '--baseline-batch-compilation-threshold=4096',
};

export const QUICK_FLAGS = [...Object.keys(TUNING), '--v8-pool-size=1'];

/** `node:v8` would itself be slow to load. Node 24 has no other way to the flags, and then only time is lost. */
function setFlags(flags: string[]): void {
  try {
    process.noDeprecation = true;
    const node = process as unknown as { binding(name: 'v8'): typeof import('node:v8') };
    node.binding('v8').setFlagsFromString(flags.join(' '));
  } catch {
    // The flags stay as they are.
  }
}

/** Under other flags V8 refuses the compiled code of Node's own modules, which then take three times as long to load. */
export function underUsualFlags<Module>(load: () => Module): Module {
  if (process.execArgv[0] !== QUICK_FLAGS[0]) return load();
  setFlags(Object.values(TUNING));
  try {
    return load();
  } finally {
    setFlags(Object.keys(TUNING));
  }
}
