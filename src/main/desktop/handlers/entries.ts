import type { Handlers } from '../../../shared/contract.ts'
import type { entryRequests } from '../../../shared/entries/contract.ts'
import { dictionariesOf, entryViews, findEntries } from '../../project/entries/search.ts'
import type { Workbench } from '../workbench.ts'

export function entryHandlers(workbench: Workbench): Handlers<keyof typeof entryRequests> {
  return {
    'entries.find': (query) => workbench.project.read(findEntries, query),
    'entries.rows': (ids) => workbench.project.read(entryViews, ids),
    'entries.dictionaries': () => workbench.project.read(dictionariesOf),
  }
}
