import { languageName } from '../../project/edits/languages.ts'
import { UserError } from '../../../core/errors.ts'
import type { Derivation } from '../../../core/laws/derive.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { lawTexts } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { askAnalysis } from '../workspace/analysis.ts'
import { splitComments } from '../../../core/sources/wording.ts'

/** For each protoform, its derivation in each daughter that has rules. */
export async function derivationsOf(
  project: Project,
  node: ProtoNode,
  protoforms: readonly Word[],
): Promise<Record<number, Derivation>[]> {
  const hasLaws = (await project.read(lawTexts, node)).size > 0
  return hasLaws ? askAnalysis(project, node, 'deriveAll', protoforms) : protoforms.map(() => ({}))
}

/** Text for the editor. Nothing is stored. It takes a worker of its own, so that other questions need not wait. */
export async function draftLawsFor(project: Project, node: ProtoNode, language: number): Promise<string> {
  const material = await askAnalysis(project, node, 'draftingMaterial', language)
  const laws = await project.pool.run('analysis', 'draftLaws', material, project.closing)
  return splitComments(material.splits) + laws
}

/** Stores the laws of one or more daughters as one step of the history: all of them, or none if one has a fault. */
export async function setLaws(project: Project, node: ProtoNode, laws: Checked<'laws.apply'>): Promise<void> {
  for (const each of laws) {
    const name = await project.read(languageName, each.language)
    const problem = await askAnalysis(project, node, 'problemIn', each)
    if (problem)
      throw new UserError(`${name}, line ${problem.line}, column ${problem.column}: ${problem.message}`)
  }
  await applyEdit(project, { kind: 'setLaws', laws })
}
