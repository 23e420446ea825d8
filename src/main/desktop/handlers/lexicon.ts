import type { Handlers } from '../../../shared/contract.ts'
import type { lexiconRequests } from '../../../shared/lexicon.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { previewReplacement } from '../../project/edits/replace.ts'
import { goToStep } from '../../project/edits/travel.ts'
import { setDetails } from '../../project/queries/details.ts'
import { formCounts, inventory, looseForms } from '../../project/queries/forms.ts'
import { lexiconPage, queryLexicon } from '../../project/queries/lexicon.ts'
import { problemsOf } from '../../project/queries/problems.ts'
import { prepareSearch } from '../../project/queries/search.ts'
import { setViews } from '../../project/queries/sets.ts'
import { historyOf } from '../../project/queries/steps.ts'
import type { Workbench } from '../workbench.ts'

export function lexiconHandlers(workbench: Workbench): Handlers<keyof typeof lexiconRequests> {
  return {
    'lexicon.query': (query) => workbench.project.read((sql) => queryLexicon(sql, query)),
    'lexicon.page': (page) => workbench.project.read((sql) => lexiconPage(sql, page)),
    'lexicon.sets': (ids) => workbench.project.read((sql) => setViews(sql, ids)),
    'lexicon.prepareSearch': () => prepareSearch(workbench.project),
    'lexicon.details': (set) => workbench.project.read((sql) => setDetails(sql, set)),
    'lexicon.looseForms': (query) => workbench.project.read((sql) => looseForms(sql, query)),
    'lexicon.formCounts': () => workbench.project.read(formCounts),
    'lexicon.inventory': (language) => workbench.project.read((sql) => inventory(sql, language)),
    'lexicon.problems': () => problemsOf(workbench.project),
    'lexicon.replacements': (replacement) =>
      workbench.project.read((sql) => previewReplacement(sql, replacement)),
    'lexicon.edit': (edit) => applyEdit(workbench.project, edit),
    'history.steps': () => workbench.project.read(historyOf),
    'history.goTo': (step) => goToStep(workbench.project, step),
    'history.undo': () => workbench.project.undo(),
    'history.redo': () => workbench.project.redo(),
  }
}
