import { spawnSync } from 'node:child_process'
import { skipsWithout } from '../support/tools.ts'

export const skipsEspeak = skipsWithout(spawnSync('espeak-ng', ['--version']).status === 0)
