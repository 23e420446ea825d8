// The entry of a worker that a test starts.
import './one-thread.ts'
import '../../src/main/workers/main.ts'
