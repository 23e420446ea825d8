import type { InferredTree } from '../../../core/family/inference/infer.ts'
import { attestedIn, type CognateMatrix, cognateMatrix } from '../../../core/family/inference/matrix.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import type { Project } from '../../project/project.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'

/** The matrix of a node's attested witnesses, or without a proto-language of all attested languages. */
export async function matrixAt(sql: Sql, node: ProtoNode): Promise<CognateMatrix> {
  const [dataset, languages] = [await extractDataset(sql, node), languagesOf(sql)]
  const chosen = attestedIn(dataset).filter(
    (index) => node.proto === null || node.witnesses.includes(languages[index]!.id),
  )
  return cognateMatrix(dataset, chosen)
}

/** A tree from the cognate sets. An `outgroup` that is not among its languages is passed over. */
export async function inferTreeAt(
  project: Project,
  node: ProtoNode,
  outgroup?: string,
): Promise<InferredTree> {
  const matrix = await project.read(matrixAt, node)
  return project.pool.run('analysis', 'inferTree', {
    matrix,
    outgroup: matrix.languages.find((name) => name === outgroup),
  })
}
