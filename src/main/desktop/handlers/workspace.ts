import { join } from 'node:path'
import { app } from 'electron'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { projectRequests } from '../../../shared/workspace/contract.ts'
import { openSample, openSampleWordlist } from '../../operations/import/sample.ts'
import { Project } from '../../project/project.ts'
import { type FileDialogs, projectFiles } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function projectHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof projectRequests> {
  const mayLeave = async (): Promise<boolean> =>
    (await workbench.saveFields()) && (!workbench.wouldLoseWork || dialogs.confirmStop())

  async function open(
    path: string | null,
    opener?: (path: string) => Project | Promise<Project>,
  ): Promise<boolean> {
    if (path === null || !(path === workbench.path || (await mayLeave()))) return false
    await workbench.open(path, opener)
    return true
  }

  return {
    'app.state'() {
      workbench.listening.resolve()
      return workbench.state()
    },
    'app.fieldsSaved': (mayLeave) => workbench.fieldsSaved(mayLeave),
    'project.new': async () =>
      open(await dialogs.newProject(join(app.getPath('documents'), 'Untitled.urform')), Project.create),
    'project.open': async () => open(await dialogs.open('Open a project', projectFiles)),
    'project.openOffered': () => open(workbench.takeOffered()),
    'project.openRecent'(path) {
      if (workbench.recent.list().some((recent) => recent.path === path)) return open(path)
      throw new UserError(`${path} has been moved or deleted. Use Open to look for it.`)
    },
    'project.openSample': () => open(join(app.getPath('userData'), 'Romance sample.urform'), openSample),
    'project.openSampleWordlist': () =>
      open(join(app.getPath('userData'), 'Romance wordlist.urform'), openSampleWordlist),
    async 'project.reopen'({ anyway }) {
      if (!(await mayLeave())) return false
      await workbench.reopen(anyway)
      return true
    },
    async 'project.close'() {
      if (await mayLeave()) await workbench.close()
    },
  }
}
