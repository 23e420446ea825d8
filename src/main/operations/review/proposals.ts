import type { Evidence } from '../../../core/lexicon/cognates.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { currentModel, type CurrentModel, saveProposal, type StoredProposal } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { evidenceHash } from '../../project/queries/sets.ts'
import { keptCandidates } from '../training/train.ts'
import type { LoadedModel } from './loaded-model.ts'

/** Has a model propose for the sets. The project keeps the result while that model is current. */
export async function proposeAnew(
  project: Project,
  node: ProtoNode,
  loaded: LoadedModel,
  model: CurrentModel,
  sets: readonly { id: number; evidence: Evidence }[],
): Promise<StoredProposal[]> {
  const ranked = await loaded.call('propose', {
    sets: sets.map(({ evidence }) => evidence),
    top: keptCandidates(model.top),
    predictFor: 0,
  })
  const proposals = sets.map(({ evidence }, index) => ({
    evidence: evidenceHash(evidence),
    candidates: ranked[index] ?? [],
  }))
  if (!project.readOnly) {
    await project.store((sql) => {
      if (currentModel(sql, node)?.created !== model.created) return
      sets.forEach(({ id }, index) => saveProposal(sql, model.id, id, proposals[index]!))
    })
  }
  return proposals
}
