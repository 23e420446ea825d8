import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { Backups } from '../project/backups.ts'
import { DamagedProject } from '../project/failures.ts'
import { Project } from '../project/project.ts'

/** Opens the window, and returns when it is closed. A project that cannot be opened is refused here. */
export async function openWindow(path: string | undefined, excess: readonly string[]): Promise<void> {
  if (path !== undefined) {
    if (!existsSync(path))
      throw new UserError(`${path} is neither a command nor a file. See "urform --help".`)
    if (excess.length > 0) throw new UserError('The window opens one project. See "urform --help".')
    try {
      await Project.open(path).close()
    } catch (error) {
      // The window offers its backups.
      if (!(error instanceof DamagedProject) || new Backups(path).list().length === 0) throw error
    }
  }
  const launcher = join(import.meta.dirname, '../../scripts/bootstrap.js')
  const { status } = spawnSync(process.execPath, [launcher, 'start', ...(path ? [resolve(path)] : [])], {
    stdio: 'inherit',
  })
  process.exitCode = status ?? 1
}
