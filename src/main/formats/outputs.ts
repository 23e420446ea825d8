import { hash } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { cldfFileNames, cldfMetadataName, optionalCldfFiles } from './cldf/write.ts'
import type { Content, Format } from './format.ts'
import { readBytes } from './input.ts'
import { allFormats, type FormatName, formats } from './registry.ts'
import { sealOf } from './stamp.ts'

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

/** What an export at `path` would consist of. A CLDF folder can also be given by its metadata. */
function contentAt(path: string): Content {
  const folder = path.endsWith(cldfMetadataName) ? dirname(path) : path
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return readBytes(path)
  const textAt = (name: string): string =>
    existsSync(join(folder, name)) ? `${readBytes(join(folder, name))}` : ''
  const listed = optionalCldfFiles.filter((name) => textAt(cldfMetadataName).includes(`"${name}"`))
  return new Map([...cldfFileNames, ...listed].map((name) => [name, textAt(name)]))
}

function ifReadable<Value>(path: string, use: (content: Content) => Value): Value | undefined {
  try {
    return use(contentAt(path))
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** Whether a file or folder is a stamped export that has been changed since it was written. */
export function isEditedExport(path: string): boolean {
  return ifReadable(path, sealOf) === 'broken'
}

/** A hash of an export's bytes, which tells later whether it is still what was imported. */
export function fingerprintOf(path: string): string | undefined {
  return ifReadable(path, (content) =>
    hash('sha256', content instanceof Map ? JSON.stringify([...content]) : content),
  )
}
