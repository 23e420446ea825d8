import { app, clipboard } from 'electron'
import { citations, ownCitation } from '../../../shared/workspace/citations.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { helpRequests } from '../../../shared/workspace/contract.ts'
import { helpPages } from '../../../shared/workspace/help.ts'
import type { ManualWindow } from '../window.ts'

export function helpHandlers(manual: ManualWindow): Handlers<keyof typeof helpRequests> {
  return {
    'help.version': () => app.getVersion(),
    'help.copyCitations': () =>
      clipboard.writeText([ownCitation(app.getVersion()), ...citations.map(({ work }) => work)].join('\n\n')),
    'help.open': (topic) => manual.show(helpPages[topic]),
  }
}
