import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '../support/scratch.ts'

export const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures', name))

export const copyOfFormat1 = () => scratch()('Format 1.urform', fixture('format-1.urform'))
