import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { lexiconRequests } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { previewReplacement } from '../../project/edits/replace.ts'
import { goToStep } from '../../project/edits/travel.ts'
import { disagreementWithId } from '../../project/merging/disagreements.ts'
import type { Project } from '../../project/project.ts'
import { setDetails } from '../../project/queries/details.ts'
import { formCounts, inventory, looseForms } from '../../project/queries/forms.ts'
import { findSets, lexiconPage, queryLexicon } from '../../project/queries/lexicon.ts'
import { problemsOf } from '../../project/queries/problems.ts'
import { prepareSearch, searchProblem } from '../../project/queries/search.ts'
import { lexiconSets } from '../../project/queries/sets.ts'
import { type Destination, historyOf, switchesTranscription } from '../../project/queries/steps.ts'
import type { Sql } from '../../project/sql.ts'
import type { Workbench } from '../workbench.ts'

/** What a job stores belongs to the transcription that is current, so that must stay the one that it read. */
function checkMaySwitch({ job }: Workbench): void {
  if (job?.status === 'running')
    throw new UserError('The transcription cannot change while a job is running. Wait for it, or cancel it.')
}

function concernTranscriptions(sql: Sql, disagreements: readonly number[]): boolean {
  return disagreements.some((id) =>
    disagreementWithId(sql, id).options[1].changes.some(({ table }) => table === 'transcriptions'),
  )
}

export function lexiconHandlers(workbench: Workbench): Handlers<keyof typeof lexiconRequests> {
  async function travel<Result>(to: Destination, go: (project: Project) => Promise<Result>): Promise<Result> {
    const { project, job } = workbench
    if (job?.status === 'running' && (await project.read(switchesTranscription, to)))
      checkMaySwitch(workbench)
    return go(project)
  }

  return {
    'lexicon.query': (query) => workbench.project.read(queryLexicon, workbench.node, query),
    'lexicon.findSets': (search) => workbench.project.read(findSets, search),
    'lexicon.page': (page) => workbench.project.read(lexiconPage, workbench.node, page),
    'lexicon.sets': (ids) => workbench.project.read(lexiconSets, workbench.node, ids),
    'lexicon.prepareSearch': () => prepareSearch(workbench.project),
    'lexicon.searchProblem': (query) => workbench.project.read(searchProblem, query),
    'lexicon.details': (set) => workbench.project.read(setDetails, set),
    'lexicon.looseForms': (query) => workbench.project.read(looseForms, query),
    'lexicon.formCounts': () => workbench.project.read(formCounts),
    'lexicon.inventory': (language) => workbench.project.read(inventory, language),
    'lexicon.problems': () => problemsOf(workbench.project),
    'lexicon.replacements': ({ replacement, limit }) =>
      workbench.project.read(previewReplacement, replacement, limit),
    async 'lexicon.edit'(edit) {
      const isSettlingInJob = edit.kind === 'settle' && workbench.job?.status === 'running'
      if (isSettlingInJob && (await workbench.project.read(concernTranscriptions, edit.disagreements)))
        checkMaySwitch(workbench)
      if (edit.kind === 'chooseTranscription' || edit.kind === 'removeTranscription')
        checkMaySwitch(workbench)
      return applyEdit(workbench.project, edit)
    },
    'history.steps': () => workbench.project.read(historyOf),
    'history.goTo': (step) => travel(step, (project) => goToStep(project, step)),
    'history.undo': () => travel('undo', (project) => project.undo()),
    'history.redo': () => travel('redo', (project) => project.redo()),
  }
}
