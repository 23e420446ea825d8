import { z } from 'zod'
import { type ImportPreview, readOptions, type ReadOptions, type TablePreview } from './preview.ts'
import { type ImportDiff, importMode } from './merging.ts'
import { nothing, request } from '../request.ts'

/** Without a mode, the likeliest one is taken. */
const importChoices = z.strictObject({ options: readOptions, mode: importMode.optional() })

/** If the source could not be read, `table` has its bare cells, where it has any. */
export type PreviewOutcome = {
  /** The given ones, and those that were recalled. */
  options: ReadOptions
  /** The name of the earlier import that it was read like. */
  recalled?: string
  /** Tells this state of the source from a later one. */
  edition: string
} & ({ preview: ImportPreview } | { problem: string; table: TablePreview | null })

export const importRequests = {
  /** Asks for a file or a CLDF folder, and answers with its name. The other requests refer to that source. */
  'import.choose': request(z.enum(['file', 'folder'])).answers<string | null>(),
  /** Takes the file or folder that the user has dropped as the source, and answers with its name. */
  'import.takeOffered': request(nothing).answers<string>(),
  /** Takes the cells on the clipboard as the source, and answers with a name for them. */
  'import.paste': request(nothing).answers<string>(),
  /** With `recalls`, it is read as the open project has read it before. */
  'import.preview': request(
    z.strictObject({ options: readOptions, recalls: z.boolean().optional() }),
  ).answers<PreviewOutcome>(),
  'import.edition': request(nothing).answers<string>(),
  /** What the import would do to the open project. */
  'import.diff': request(importChoices).answers<ImportDiff>(),
  /** Imports into the open project; with none open, asks where to create one. It refuses if the source has changed since `edition`. */
  'import.commit': request(importChoices.extend({ edition: z.string().optional() })).answers<
    ImportDiff | 'changed' | null
  >(),
  /** Lets go of the source. */
  'import.end': request(nothing).answers<void>(),
}
