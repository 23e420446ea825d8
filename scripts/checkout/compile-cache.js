import { join } from 'node:path'
import { root } from '../setup/paths.js'

/** For NODE_COMPILE_CACHE. The tests start hundreds of commands, workers and windows, which compile the same code. */
export const compileCache = join(root, 'node_modules/.cache/node')
