import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { concordanceDocument } from '../../formats/concordance.ts'
import { formats } from '../../formats/registry.ts'
import { brief } from '../../project/edits/labels.ts'
import { languageName } from '../../project/edits/languages.ts'
import { hypothesisWithId } from '../../project/hypotheses/hypotheses.ts'
import type { Project } from '../../project/project.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'
import { printed, type Printer } from '../export/printing.ts'
import { amend } from '../revisions/revising.ts'
import { askAnalysis } from '../workspace/analysis.ts'
import { splitComments } from '../../../core/sources/wording.ts'

export function adoptHypothesis(project: Project, node: ProtoNode, id: number): Promise<EditResult> {
  return amend(project, node, (sql) => {
    const { name, amendments } = hypothesisWithId(sql, node, id)
    return { label: `Adopt the hypothesis ${brief(name)}`, amendments, adopted: id }
  })
}

export async function draftLawsUnder(
  project: Project,
  node: ProtoNode,
  request: Checked<'hypotheses.draft'>,
): Promise<string> {
  const material = await askAnalysis(project, node, 'draftingMaterialUnder', request)
  const laws = await project.pool.run('analysis', 'draftLaws', material, project.closing)
  return splitComments(material.splits) + laws
}

export async function printConcordance(
  project: Project,
  node: ProtoNode,
  destination: Destination,
  { concordance, format }: Checked<'hypotheses.print'>,
  printer: Printer,
): Promise<void> {
  const output = await guardOutput(destination, format, projectInputs(project))
  const proto = await project.read(languageName, protoOf(node))
  const content = await formats[format].writeDocument(concordanceDocument(concordance, proto))
  await output.write(format === 'pdf' ? await printed(String(content), printer) : content)
}
