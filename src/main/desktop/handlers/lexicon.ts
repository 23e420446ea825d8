import type { Handlers } from '../../../shared/contract.ts'
import type { lexiconRequests } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { previewReplacement } from '../../project/edits/replace.ts'
import { goToStep } from '../../project/edits/travel.ts'
import type { Project } from '../../project/project.ts'
import { setDetails } from '../../project/queries/details.ts'
import { formCounts, inventory, looseForms } from '../../project/queries/forms.ts'
import { findSets, lexiconPage, queryLexicon } from '../../project/queries/lexicon.ts'
import { problemsOf } from '../../project/queries/problems.ts'
import { prepareSearch, searchProblem } from '../../project/queries/search.ts'
import { lexiconSets } from '../../project/queries/sets.ts'
import { type Destination, historyOf, switchesTranscription } from '../../project/queries/steps.ts'
import type { Workbench } from '../workbench.ts'
import { checkMaySwitch } from './transcriptions.ts'

export function lexiconHandlers(workbench: Workbench): Handlers<keyof typeof lexiconRequests> {
  async function travel<Result>(to: Destination, go: (project: Project) => Promise<Result>): Promise<Result> {
    const { project, job } = workbench
    if (job?.status === 'running' && (await project.read((sql) => switchesTranscription(sql, to))))
      checkMaySwitch(workbench)
    return go(project)
  }

  return {
    'lexicon.query': (query) => workbench.project.read((sql) => queryLexicon(sql, query)),
    'lexicon.findSets': (search) => workbench.project.read((sql) => findSets(sql, search)),
    'lexicon.page': (page) => workbench.project.read((sql) => lexiconPage(sql, page)),
    'lexicon.sets': (ids) => workbench.project.read((sql) => lexiconSets(sql, ids)),
    'lexicon.prepareSearch': () => prepareSearch(workbench.project),
    'lexicon.searchProblem': (query) => workbench.project.read((sql) => searchProblem(sql, query)),
    'lexicon.details': (set) => workbench.project.read((sql) => setDetails(sql, set)),
    'lexicon.looseForms': (query) => workbench.project.read((sql) => looseForms(sql, query)),
    'lexicon.formCounts': () => workbench.project.read(formCounts),
    'lexicon.inventory': (language) => workbench.project.read((sql) => inventory(sql, language)),
    'lexicon.problems': () => problemsOf(workbench.project),
    'lexicon.replacements': ({ replacement, limit }) =>
      workbench.project.read((sql) => previewReplacement(sql, replacement, limit)),
    'lexicon.edit': (edit) => applyEdit(workbench.project, edit),
    'history.steps': () => workbench.project.read(historyOf),
    'history.goTo': (step) => travel(step, (project) => goToStep(project, step)),
    'history.undo': () => travel('undo', (project) => project.undo()),
    'history.redo': () => travel('redo', (project) => project.redo()),
  }
}
