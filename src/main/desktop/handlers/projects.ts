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
  async function open(
    path: string,
    opener: (path: string) => Project | Promise<Project> = Project.open,
  ): Promise<void> {
    if (path !== workbench.path) await workbench.adopt(await opener(path))
  }

  return {
    'app.state': () => workbench.state(),
    async 'project.new'() {
      const path = await dialogs.newProject(join(app.getPath('documents'), 'Untitled.urform'))
      if (path !== null) await open(path, Project.create)
      return path !== null
    },
    async 'project.open'() {
      const path = await dialogs.open('Open a project', projectFiles)
      if (path !== null) await open(path)
      return path !== null
    },
    'project.openRecent'(path) {
      if (workbench.recent.list().some((recent) => recent.path === path)) return open(path)
      throw new UserError(`${path} has been moved or deleted. Use Open to look for it.`)
    },
    'project.openSample': () => open(join(app.getPath('userData'), 'Romance sample.urform'), openSample),
    'project.close': () => workbench.close(),
  }
}
