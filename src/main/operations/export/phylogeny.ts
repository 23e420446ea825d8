import { UserError } from '../../../core/errors.ts'
import { cladeAt } from '../../../core/family/dataset-tree.ts'
import { attestedIn, cognateMatrix } from '../../../core/family/inference/matrix.ts'
import { someOf } from '../../../core/family/placement.ts'
import type { NexusChoice, PhylogenyFormat } from '../../../shared/export/formats.ts'
import type { Formatted } from '../../formats/format.ts'
import { newickFile } from '../../formats/trees/format.ts'
import { formatNexus } from '../../formats/trees/nexus.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import type { Project } from '../../project/project.ts'
import { chosenNode, familyOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'
import { type Destination, guardOutput, projectInputs } from './guard.ts'
import { type ExportJob, stepsOf } from './steps.ts'

/** Writes the whole family's tree or cognate matrix, whichever node is in view, and answers with what it leaves out. */
export async function exportPhylogeny(
  project: Project,
  destination: Destination,
  { format, ...choice }: { format: PhylogenyFormat } & NexusChoice,
  job?: ExportJob,
): Promise<string[]> {
  const { signal, begin } = stepsOf(project, job)
  const output = await guardOutput(destination, format, projectInputs(project))
  begin('Reading the project')
  const { content, omitted } = await (format === 'newick'
    ? project.read(treeOf)
    : project.read(matrixOf, choice))
  begin('Writing')
  await output.write(content, signal)
  return omitted
}

function treeOf(sql: Sql): Formatted {
  const family = familyOf(sql)
  if (family.languages.length < 2)
    throw new UserError('There is no tree to write: the project needs two languages.')
  const names = new Map(family.languages.map(({ id, name }) => [id, name]))
  const tops = family.roots.length > 0 ? family.roots : family.languages
  const clades = tops.map(({ id }) => cladeAt(family, id, (language) => names.get(language)!))
  const lacking = family.languages.filter(
    (language) => !family.isPlaced(language.id) && !tops.includes(language),
  )
  return {
    content: newickFile(clades.length === 1 ? clades[0]! : { children: clades }),
    omitted:
      lacking.length > 0
        ? [`Not placed, and so not in the tree: ${someOf(lacking.map(({ name }) => name))}.`]
        : [],
  }
}

async function matrixOf(sql: Sql, choice: NexusChoice): Promise<Formatted> {
  const dataset = await extractDataset(sql, chosenNode(sql))
  const { content, omitted } = formatNexus(cognateMatrix(dataset, attestedIn(dataset)), choice)
  const excluded = dataset.languages.flatMap(({ name, excluded, reconstructed }) =>
    excluded && !reconstructed ? name : [],
  )
  if (excluded.length > 0)
    omitted.push(`Left out of the analysis, and so of the matrix: ${someOf(excluded)}.`)
  return { content, omitted }
}
