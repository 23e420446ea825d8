import { join } from 'node:path'
import { app } from 'electron'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { projectRequests } from '../../../shared/workspace.ts'
import { openSample } from '../../operations/sample.ts'
import { Project } from '../../project/project.ts'
import { type FileDialogs, projectFiles } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function projectHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof projectRequests> {
  return {
    'app.state': () => workbench.state(),
    async 'project.new'() {
      const path = await dialogs.newProject(join(app.getPath('documents'), 'Untitled.urform'))
      if (path !== null) await workbench.open(path, Project.create)
      return path !== null
    },
    async 'project.open'() {
      const path = await dialogs.open('Open a project', projectFiles)
      if (path !== null) await workbench.open(path)
      return path !== null
    },
    'project.openRecent'(path) {
      if (workbench.recent.list().some((recent) => recent.path === path)) return workbench.open(path)
      throw new UserError(`${path} has been moved or deleted. Use Open to look for it.`)
    },
    'project.openSample': () =>
      workbench.open(join(app.getPath('userData'), 'Romance sample.urform'), openSample),
    'project.close': () => workbench.close(),
  }
}
