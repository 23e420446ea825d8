import { join, parse } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { dictionaryFormatLabels } from '../../../shared/export/dictionary.ts'
import type { hypothesisRequests } from '../../../shared/hypotheses/contract.ts'
import type { revisionRequests } from '../../../shared/revisions/contract.ts'
import { formats } from '../../formats/registry.ts'
import { adoptHypothesis, draftLawsUnder, printConcordance } from '../../operations/hypotheses/hypotheses.ts'
import { breakageOf } from '../../operations/revisions/breakage.ts'
import { applyRevision, previewAmendments } from '../../operations/revisions/revising.ts'
import { hypothesesOf } from '../../project/hypotheses/hypotheses.ts'
import type { FileDialogs } from '../dialogs.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'

export function revisingHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof (typeof revisionRequests & typeof hypothesisRequests)> {
  return {
    'revisions.system': workbench.analysis('soundSystem'),
    'revisions.patterns': workbench.analysis('soundPatterns'),
    'revisions.preview': (request) => previewAmendments(workbench.project, workbench.node, request),
    'revisions.apply'({ at, revision }) {
      if (at !== workbench.node.proto)
        throw new UserError('Nothing was revised, because another node has come into view.')
      return applyRevision(workbench.project, workbench.node, revision)
    },
    'revisions.breakage': () => breakageOf(workbench.project, workbench.node),

    'hypotheses.list': () => workbench.project.read(hypothesesOf, workbench.node),
    'hypotheses.compare': workbench.analysis('compareHypotheses'),
    'hypotheses.draft': (request) => draftLawsUnder(workbench.project, workbench.node, request),
    'hypotheses.adopt': (id) => adoptHypothesis(workbench.project, workbench.node, id),
    async 'hypotheses.print'(request) {
      const { project, node } = workbench
      const { dir, name } = parse(project.path)
      const extension = formats[request.format].endings[0]!
      const filter = { name: dictionaryFormatLabels[request.format], extensions: [extension] }
      const suggested = join(dir, `${name} old and new forms.${extension}`)
      const destination = await dialogs.save('Save the list', suggested, filter)
      if (destination) await printConcordance(project, node, destination, request, printPage)
      return destination?.path ?? null
    },
  }
}
