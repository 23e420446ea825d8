import { parse } from 'node:path'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { withoutUnreviewed } from '../../../core/review/unreviewed.ts'
import type { DictionaryChoice } from '../../../shared/export/dictionary.ts'
import type { DataChoice } from '../../../shared/export/formats.ts'
import type { BookMaterial } from '../../formats/dictionary/book.ts'
import { textInPrint } from '../../formats/dictionary/notation.ts'
import { bookSettingsOf } from '../../project/book/settings.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import { versionOf } from '../../project/datasets/versions.ts'
import type { Project } from '../../project/project.ts'
import { affixesOf } from '../../project/queries/affixes.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { transcriptionRemarks } from '../../project/queries/transcriptions.ts'
import { refusalCount } from '../../project/queries/wordlist.ts'
import { describeOmissions } from '../../formats/omissions.ts'
import { type Destination, guardOutput, projectInputs } from './guard.ts'
import { printed, type Printer } from './printing.ts'
import { soundHistoryOf } from './sound-history.ts'
import { type ExportJob, stepsOf } from './steps.ts'

/** Writes the data, and answers with what it leaves out. */
export async function exportProject(
  project: Project,
  node: ProtoNode,
  destination: Destination,
  { format, proposals = false }: DataChoice,
  job?: ExportJob,
): Promise<string[]> {
  const { signal, begin } = stepsOf(project, job)
  const output = await guardOutput(destination, format, projectInputs(project))
  begin('Reading the project')
  const { dataset, remarks, version } = await leaving(project, node, { proposals, keepAnnotated: true })
  begin('Formatting')
  const { content, omitted } = await project.pool.run(
    'formats',
    'formatDataset',
    [dataset, destination.path, format, version],
    signal,
  )
  begin('Writing')
  await output.write(content, signal)
  const refusals = describeOmissions([
    ['pairs of forms marked as not cognate', await project.read(refusalCount)],
  ])
  return [...remarks, ...omitted, ...refusals]
}

/** Writes the comparative dictionary, and answers with what it leaves out. One with no entry is refused. */
export async function exportDictionary(
  project: Project,
  node: ProtoNode,
  destination: Destination,
  choice: DictionaryChoice,
  printer: Printer,
  job?: ExportJob,
): Promise<string[]> {
  const { format, ...overrides } = choice
  const settings = { ...(await project.read(bookSettingsOf)), ...overrides }
  const { signal, begin, layOut, wait } = stepsOf(project, job)
  const output = await guardOutput(destination, format, projectInputs(project))
  begin('Reading the project')
  const { remarks, ...lexicon } = await printedLexicon(project, node, settings.include.includes('proposed'))
  begin('Finding the correspondences')
  const sounds = await wait(soundHistoryOf(project, node, settings))
  begin('Formatting')
  const { content, omitted } = await project.pool.run(
    'formats',
    'formatDictionary',
    { ...lexicon, format, settings, sounds, path: destination.path },
    signal,
  )
  if (format === 'pdf') begin('Laying out the pages')
  const file = format === 'pdf' ? await printed(String(content), printer, signal, layOut) : content
  begin('Writing')
  await output.write(file, signal)
  return [...remarks, ...omitted]
}

/** The forms, sets and affixes of a node's book, each as its language is written. */
export async function printedLexicon(
  project: Project,
  node: ProtoNode,
  proposals: boolean,
): Promise<Omit<BookMaterial, 'settings' | 'sounds'> & { remarks: string[] }> {
  const { dataset, remarks } = await leaving(project, node, {
    proposals,
    keepAnnotated: false,
    scope: node.scope,
  })
  // Seen from another node, the project's own proto-language is one of the reconstructed.
  const { languages, target } = await project.read(familyOf)
  const own = languages.find(({ id }) => id === target)?.name
  for (const language of dataset.languages) if (language.name === own) language.reconstructed = true
  const orthographies = await project.read(
    orthographiesOf,
    languages.map(({ id }) => id),
  )
  const byName = new Map(languages.map(({ id, name }) => [name, orthographies.get(id)]))
  for (const form of dataset.forms)
    form.text = textInPrint(form, byName.get(dataset.languages[form.language]!.name))
  const affixes = (await project.read(affixesOf))
    .filter(({ language }) => language === node.proto || language in node.parents)
    .map((affix) => ({
      ...affix,
      segments: [write(affix.segments, orthographies.get(affix.language))],
      language: languages.find(({ id }) => id === affix.language)?.name ?? '',
    }))
  return { dataset, affixes, name: parse(project.path).name, remarks }
}

/** What leaves the project: only what the linguist decided, typed or imported, unless `proposals` are asked for. */
async function leaving(
  project: Project,
  node: ProtoNode,
  { proposals, keepAnnotated, scope }: { proposals: boolean; keepAnnotated: boolean; scope?: number },
): Promise<{ dataset: Dataset; remarks: string[]; version: string }> {
  const [whole, version] = await project.read(
    async (sql) => [await extractDataset(sql, node, scope), versionOf(sql)] as const,
  )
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
    return { dataset: whole, remarks, version }
  }
  const { dataset, removed } = withoutUnreviewed(whole, keepAnnotated)
  if (removed > 0) remarks.push(`Unreviewed proposals left out: ${removed.toLocaleString('en')}.`)
  return { dataset, remarks, version }
}
