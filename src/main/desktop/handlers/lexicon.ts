import type { Handlers } from '../../../shared/contract.ts'
import type { lexiconRequests } from '../../../shared/lexicon.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { queryLexicon } from '../../project/queries/lexicon.ts'
import { setViews } from '../../project/queries/sets.ts'
import type { Workbench } from '../workbench.ts'

export function lexiconHandlers(workbench: Workbench): Handlers<keyof typeof lexiconRequests> {
  return {
    'lexicon.query': (query) => workbench.project.read((sql) => queryLexicon(sql, query)),
    'lexicon.sets': (ids) => workbench.project.read((sql) => setViews(sql, ids)),
    'lexicon.edit': (edit) => applyEdit(workbench.project, edit),
    'history.undo': () => workbench.project.undo(),
    'history.redo': () => workbench.project.redo(),
  }
}
