import { spawnSync } from 'node:child_process'

export const hasEspeak = spawnSync('espeak-ng', ['--version']).status === 0
