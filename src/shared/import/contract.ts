import { z } from 'zod'
import { type ImportPreview, readOptions, type TablePreview } from './preview.ts'
import { type ImportDiff, importMode } from './merging.ts'
import { nothing, request } from '../request.ts'

/** Without a mode, the likeliest one is taken. */
const importChoices = z.strictObject({ options: readOptions, mode: importMode.optional() })

/** If the source could not be read, `table` has its bare cells, where it has any. */
export type PreviewOutcome = { preview: ImportPreview } | { problem: string; table: TablePreview | null }

export const importRequests = {
  /** Asks for a file or a CLDF folder, and answers with its name. The other requests refer to that source. */
  'import.choose': request(z.enum(['file', 'folder'])).answers<string | null>(),
  /** Takes the file or folder that the user has dropped as the source, and answers with its name. */
  'import.takeOffered': request(nothing).answers<string>(),
  /** Takes the cells on the clipboard as the source, and answers with a name for them. */
  'import.paste': request(nothing).answers<string>(),
  'import.preview': request(readOptions).answers<PreviewOutcome>(),
  /** What the import would do to the open project. */
  'import.diff': request(importChoices).answers<ImportDiff>(),
  /** Imports into the open project; with none open, asks where to create one. */
  'import.commit': request(importChoices).answers<ImportDiff | null>(),
  /** Lets go of the source. */
  'import.end': request(nothing).answers<void>(),
}
