import { defineConfig } from '@playwright/test'
import { compileCache } from './scripts/checkout/compile-cache.js'

process.env.NODE_COMPILE_CACHE = compileCache

// The tests drive Electron itself (tests/e2e/support/launch.ts), so no browser is configured or downloaded.
export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 60_000 },
})
