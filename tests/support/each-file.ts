// Runs before each file of unit tests.
import { constants, getPriority, setPriority } from 'node:os'
import { afterAll, vi } from 'vitest'
import { useTones } from '../../src/core/tones/declared.ts'
import './one-thread.ts'

// `npm test` runs the window's tests meanwhile, one by one, and they would end last if they had to wait for a core.
if (process.env.npm_lifecycle_event === 'test')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))

// The next file runs in the same process.
afterAll(() => {
  useTones([])
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals()
})
