import { confineTo } from '../../src/main/graph/cores.ts'

// Test files run side by side, one on each core, and a second thread would only wait for its turn.
confineTo(1)
