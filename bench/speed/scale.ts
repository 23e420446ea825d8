import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import type { Device } from '../../src/core/training/settings.ts'

/** Each size has a process of its own, so that the peak memory is its own too. */
export async function measureScaling(table: string, device: Device): Promise<void> {
  const sizes = { 'As it is': [1, 1], 'Ten times the sets': [10, 1], 'Ten times the languages': [1, 10] }
  for (const [name, times] of Object.entries(sizes)) {
    const args = [join(import.meta.dirname, 'epoch.ts'), table, device, ...times.map(String)]
    console.log(`${name}: ${execFileSync(process.execPath, args, { encoding: 'utf8' }).trim()}`)
  }
}
