import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { Command } from 'commander'
import { type BibliographyImport, describeImport } from '../../shared/bibliography/contract.ts'
import { readBibtex } from '../formats/bibtex/read.ts'
import { readText } from '../formats/input.ts'
import { importBibliography } from '../operations/bibliography/files.ts'
import { fillProject } from '../operations/import/importing.ts'
import { Project } from '../project/project.ts'
import { countsOf } from '../project/queries/summary.ts'
import { authorOf, openingOf } from './on-project.ts'

type Flags = Partial<Record<'json' | 'dryRun' | 'update', boolean>> & { encoding?: string }

/** `urform import` for a BibTeX file. */
export async function importBibtex(
  input: string,
  path: string,
  flags: Flags,
  command: Command,
): Promise<void> {
  const { json, dryRun, update, encoding } = flags
  const reading = { ...readBibtex({ name: input, text: readText(input, encoding) }), name: basename(input) }
  let result!: BibliographyImport
  let counts = {}
  async function work(project: Project): Promise<void> {
    project.author = authorOf(command)
    result = await importBibliography(project, reading, { replaces: update, dryRun })
    counts = await project.read(countsOf, project.node)
  }
  if (dryRun && !existsSync(path)) await work(Project.inMemory())
  else await (await fillProject(path, work, { ...openingOf(command), toRead: dryRun })).close()

  const { skipped: warnings, ...bibliography } = result
  if (json) return console.log(JSON.stringify({ ...counts, warnings, bibliography }, null, 2))
  for (const warning of warnings) console.error(warning)
  console.log(describeImport(result))
  if (result.differing.length > 0 && !update)
    console.log('To take the file’s, import it again with --update.')
  if (dryRun) console.log('This was a dry run, so nothing was written.')
}
