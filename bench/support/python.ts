import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'

/** Installs a peer into a virtual environment of its own under .runtime/, and answers with its interpreter. */
export function pythonWith(name: string, packages: readonly string[]): string {
  const folder = join(import.meta.dirname, '../../.runtime', name)
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python')
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', folder])
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', ...packages], { stdio: 'inherit' })
  return python
}
