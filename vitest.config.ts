import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

/** These replace modules, for which they need Vite. Node runs the others itself, which is faster. */
const mocking = [
  'tests/renderer/**/*.test.ts',
  'tests/graph/{cuda-kernels,devices}.test.ts',
  'tests/models/flan-t5.test.ts',
  'tests/operations/{derived-data,worker-pool}.test.ts',
  'tests/released/format-1.test.ts',
]

export default defineConfig({
  test: {
    setupFiles: ['tests/support/one-thread.ts'],
    // Tests and workers start from the source, and three times as fast with this.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/node') },
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: 'mocking', include: mocking } },
      {
        extends: true,
        test: {
          name: 'native',
          include: ['tests/**/*.test.ts'],
          exclude: mocking,
          experimental: { viteModuleRunner: false },
        },
      },
    ],
  },
})
