import { extname } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { Format } from './format.ts'
import { readBytes } from './input.ts'
import { allFormats, type FormatName, formats } from './registry.ts'

/** The endings that promise a format. Any output may have another, or none. */
const knownEndings: ReadonlySet<string> = new Set([
  ...allFormats.flatMap(({ endings }) => endings),
  ...['xls', 'xlsm', 'doc', 'rtf', 'json', 'xml', 'zip', 'gz'],
])

/** Refuses a name that promises another format. */
export function checkEnding(path: string, format: FormatName): void {
  if (/\.urform-(journal|open)$/i.test(path) || (format !== 'project' && /\.urform$/i.test(path)))
    throw new UserError(`Cannot write ${path}: that is a project's name. Choose another.`)
  const ending = extname(path).slice(1).toLowerCase()
  const { name, endings }: Format = formats[format]
  if (!knownEndings.has(ending) || endings.includes(ending)) return
  const remedy = endings[0] ? `End the name in .${endings[0]}` : 'Leave the ending out'
  throw new UserError(
    `Cannot write ${path}: the ending .${ending} and the format, ${name}, disagree. ${remedy}.`,
  )
}

/** Whether the file at `path` is Urform's own output in this format. One that cannot be read is not. */
export function isOwnOutput(path: string, format: FormatName): boolean {
  try {
    const { isOwn }: Format = formats[format]
    return isOwn?.(readBytes(path)) ?? false
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}
