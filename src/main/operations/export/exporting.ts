import { parse } from 'node:path'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { withoutUnreviewed } from '../../../core/review/unreviewed.ts'
import type { DictionaryChoice } from '../../../shared/export/dictionary.ts'
import type { DataChoice } from '../../../shared/export/formats.ts'
import type { Printer } from '../../formats/dictionary/write.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import type { Project } from '../../project/project.ts'
import { transcriptionRemarks } from '../../project/queries/transcriptions.ts'
import { soundHistoryOf } from '../laws/printing.ts'
import { type Destination, guardOutput, projectInputs } from './guard.ts'
import { writeHere, type Writer } from './writing.ts'

/** Writes the data, and answers with what it leaves out. */
export async function exportProject(
  project: Project,
  destination: Destination,
  { format, proposals = false }: DataChoice,
  write: Writer = writeHere,
): Promise<string[]> {
  const output = await guardOutput(destination, format, projectInputs(project))
  const { dataset, remarks } = await leaving(project, { proposals, keepAnnotated: true })
  const { content, omitted } = await write({ dataset, path: destination.path, format })
  await output.write(content)
  return [...remarks, ...omitted]
}

/** Writes the comparative dictionary, and answers with what it leaves out. One with no entry is refused. */
export async function exportDictionary(
  project: Project,
  destination: Destination,
  choice: DictionaryChoice,
  printer: Printer,
  write: Writer = writeHere,
): Promise<string[]> {
  const { format, include, derivations = false } = choice
  const output = await guardOutput(destination, format, projectInputs(project))
  const proposals = include.includes('proposed')
  const { dataset, remarks } = await leaving(project, { proposals, keepAnnotated: false })
  const sounds = await soundHistoryOf(project, derivations)
  const { content, omitted } = await write(
    { ...choice, dataset, path: destination.path, sounds, name: parse(project.path).name },
    printer,
  )
  await output.write(content)
  if (derivations && sounds.laws.length === 0)
    omitted.push('There are no derivations, because no language has sound laws yet.')
  return [...remarks, ...omitted]
}

/** What leaves the project: only what the linguist decided, typed or imported, unless `proposals` are asked for. */
async function leaving(
  project: Project,
  { proposals, keepAnnotated }: { proposals: boolean; keepAnnotated: boolean },
): Promise<{ dataset: Dataset; remarks: string[] }> {
  const whole = await project.read(extractDataset)
  const remarks = await project.read(transcriptionRemarks)
  if (proposals) {
    const lacking = whole.sets.filter(
      ({ proposal, members }) =>
        !proposal && !members.some(({ form }) => whole.forms[form]?.language === whole.target),
    ).length
    if (lacking > 0)
      remarks.push(
        `Sets with neither a protoform nor a current proposal: ${lacking.toLocaleString('en')}. Train or update a model to propose for them.`,
      )
    return { dataset: whole, remarks }
  }
  const { dataset, removed } = withoutUnreviewed(whole, keepAnnotated)
  if (removed > 0) remarks.push(`Unreviewed proposals left out: ${removed.toLocaleString('en')}.`)
  return { dataset, remarks }
}
