import { defineConfig } from 'vitest/config'
import { compileCache } from './scripts/checkout/compile-cache.js'

/** These replace modules, for which they need Vite. Node runs the others itself, which is faster. */
const mocking = [
  'tests/renderer/**/*.test.ts',
  'tests/graph/{cuda-kernels,devices}.test.ts',
  'tests/models/flan-t5.test.ts',
  'tests/operations/{derived-data,worker-pool}.test.ts',
  'tests/released/format-1.test.ts',
]

/** These leave a process changed for good. The others share one, whose modules are loaded and compiled once. */
const apart = ['tests/graph/webgpu.test.ts', 'tests/pretrained/obtaining.test.ts']

const inNode = { viteModuleRunner: false }

export default defineConfig({
  test: {
    setupFiles: ['tests/support/each-file.ts'],
    env: { NODE_COMPILE_CACHE: compileCache },
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'apart', include: apart, experimental: inNode } },
      { extends: true, test: { name: 'mocking', include: mocking } },
      {
        extends: true,
        test: {
          name: 'native',
          include: ['tests/**/*.test.ts'],
          exclude: [...mocking, ...apart],
          isolate: false,
          experimental: inNode,
        },
      },
    ],
  },
})
