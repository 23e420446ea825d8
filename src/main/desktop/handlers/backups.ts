import { shell } from 'electron'
import { UserError } from '../../../core/errors.ts'
import type { backupRequests, BackupSubject } from '../../../shared/backups/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { listBackups, restoreBackup } from '../../operations/backups/backups.ts'
import { Backups } from '../../project/backups.ts'
import type { Workbench } from '../workbench.ts'

export function backupHandlers(workbench: Workbench): Handlers<keyof typeof backupRequests> {
  function pathOf(subject: BackupSubject): string {
    if (subject === 'open') return workbench.project.path
    if (workbench.damaged === null) throw new UserError('No damaged project is waiting to be restored.')
    return workbench.damaged
  }

  return {
    'backups.list': (subject) => listBackups(pathOf(subject)),
    'backups.make': () => workbench.project.backUp('manual'),
    async 'backups.restore'({ subject, name }) {
      if (workbench.job?.status === 'running')
        throw new UserError('A model is training. Wait for it or cancel it, then restore the backup.')
      const path = pathOf(subject)
      try {
        await restoreBackup(path, name, workbench.pool, async () => {
          await workbench.close()
          // The window forgets the project, so that it shows nothing of the replaced state afterwards.
          await workbench.announce()
        })
      } catch (error) {
        if (subject === 'open' && workbench.path === null) await workbench.open(path).catch(() => undefined)
        throw error
      }
      await workbench.open(path)
    },
    async 'backups.showFolder'(subject) {
      const { folder } = new Backups(pathOf(subject))
      if (await shell.openPath(folder)) throw new UserError(`${folder} could not be shown.`)
    },
  }
}
