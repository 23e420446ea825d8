import { entryColumns } from '../../../core/entries/entry.ts'
import { UserError } from '../../../core/errors.ts'
import type { LiftChoice } from '../../../shared/export/formats.ts'
import { formatLift } from '../../formats/lift/write.ts'
import { etymologicalEntries } from '../../project/entries/etymologies.ts'
import type { Project } from '../../project/project.ts'
import { languageNamed, languagesOf } from '../../project/queries/summary.ts'
import { type Destination, guardOutput, projectInputs } from './guard.ts'
import { type ExportJob, stepsOf } from './steps.ts'

/** The tag that ISO 639 leaves for a language without one. */
const unlisted = 'qaa'

/** Writes one language's forms with their etymologies, and answers with what to know of the file. */
export async function exportLift(
  project: Project,
  destination: Destination,
  choice: LiftChoice,
  job?: ExportJob,
): Promise<string[]> {
  const { signal, begin } = stepsOf(project, job)
  const languages = await project.read(languagesOf)
  const language = languageNamed(languages, choice.language)
  if (!language) {
    const fault = choice.language
      ? `The project has no language named "${choice.language}".`
      : 'A LIFT file holds one language. Name it with --language.'
    throw new UserError(`${fault} The languages are: ${languages.map(({ name }) => name).join(', ')}.`)
  }
  const output = await guardOutput(destination, 'lift', projectInputs(project))
  begin('Reading the project')
  const entries = await project.read(etymologicalEntries, language.id)
  if (entries.length === 0) throw new UserError(`${language.name} has no forms to export.`)
  begin('Formatting')
  const own = entries.find(({ extra }) => extra[entryColumns.writingSystem])?.extra[
    entryColumns.writingSystem
  ]
  const writingSystem = choice.writingSystem?.trim() || own
  const glossLanguage = entries.find(({ senses }) => senses[0]?.language)?.senses[0]!.language ?? 'en'
  const content = formatLift(entries, { writingSystem: writingSystem ?? unlisted, glossLanguage })
  begin('Writing')
  await output.write(content, signal)
  const explained = entries.filter(({ etymologies }) => etymologies.length > 0).length
  return [
    `Entries: ${entries.length.toLocaleString('en')}. With an etymology: ${explained.toLocaleString('en')}.`,
    ...(own
      ? [
          'Examples and other fields stay in FLEx: when you import this file there, choose to keep what the lexicon has.',
        ]
      : []),
    ...(writingSystem
      ? []
      : [
          `No writing system is known for ${language.name}, so its forms are tagged ${unlisted}. Give the tag that FLEx has for it.`,
        ]),
  ]
}
