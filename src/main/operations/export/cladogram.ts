import { parse } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { FigureFormat } from '../../../shared/family/contract.ts'
import { drawCladogram, figurePage } from '../../formats/cladogram.ts'
import type { Project } from '../../project/project.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { type Destination, guardOutput, projectInputs } from './guard.ts'
import { printedFigure, type Printer } from './printing.ts'

/** Writes the tree as a figure, and answers with the names of the languages that are not in it. */
export async function exportCladogram(
  project: Project,
  destination: Destination,
  format: FigureFormat,
  printer: Printer,
): Promise<string[]> {
  const output = await guardOutput(destination, format, projectInputs(project))
  const family = await project.read(familyOf)
  if (family.nodes.length === 0)
    throw new UserError('There is no tree to draw yet. Group some languages first.')
  const figure = drawCladogram(family, `${parse(project.path).name}: family tree`)
  await output.write(format === 'pdf' ? await printedFigure(figurePage(figure), printer) : figure.svg)
  return family.unplaced.map(({ name }) => name)
}
