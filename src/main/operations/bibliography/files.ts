import { formatBibliography, isWork } from '../../../core/bibliography/bibtex.ts'
import { UserError } from '../../../core/errors.ts'
import type { BibliographyImport } from '../../../shared/bibliography/contract.ts'
import type { BibtexReading } from '../../formats/bibtex/read.ts'
import { bibliographyOf } from '../../project/bibliography/entries.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { Project } from '../../project/project.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'

/** An entry whose key the project has already is taken only if it `replaces`. */
export async function importBibliography(
  project: Project,
  { name, entries, skipped }: BibtexReading & { name: string },
  { replaces = false, dryRun = false } = {},
): Promise<BibliographyImport> {
  const present = new Map((await project.read(bibliographyOf)).map(({ key, entry }) => [key, entry]))
  const {
    added = [],
    unchanged = [],
    differing = [],
  } = Object.groupBy(entries, ({ key, entry }) =>
    !present.has(key) ? 'added' : present.get(key) === entry ? 'unchanged' : 'differing',
  )
  const taken = replaces ? [...added, ...differing] : added
  if (taken.length > 0 && !dryRun) await applyEdit(project, { kind: 'importWorks', name, entries: taken })
  return {
    added: added.filter(isWork).length,
    unchanged: unchanged.filter(isWork).length,
    differing: differing.map(({ key }) => key),
    replaced: replaces,
    skipped,
  }
}

export async function exportBibliography(project: Project, destination: Destination): Promise<void> {
  const bibliography = await project.read(bibliographyOf)
  if (bibliography.length === 0)
    throw new UserError(`Cannot write ${destination.path}: the bibliography is empty.`)
  const output = await guardOutput(destination, 'bibtex', projectInputs(project))
  await output.write(formatBibliography(bibliography))
}
