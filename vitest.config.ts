import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '#rig': fileURLToPath(new URL('tooling/rig', import.meta.url)) } },
  ssr: { resolve: { conditions: ['keelson-source', 'node'] } },
  test: {
    include: ['{apps,packages,plugins,tooling}/**/*.test.ts'],
    setupFiles: ['tooling/rig/setup.ts'],
    maxWorkers: '100%',
    // Tests start real processes, so the limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
