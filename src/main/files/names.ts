import { realpathSync } from 'node:fs'
import { win32 } from 'node:path'
import { UserError } from '../../core/errors.ts'

const forbidden = /[\\/:*?"<>|\p{Cc}]/gu
const device = /^(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)/i

/** Text, such as a language's name, without what some system forbids in the name of a file. */
export function inFileName(text: string): string {
  return text.replace(forbidden, '').trim()
}

/**
 * Refuses a name that Windows does not allow. Node would make some such files all the same, which no other program can
 * open or delete, and a colon would hide the data in a stream of another file.
 */
export function checkName(path: string, platform = process.platform): void {
  if (platform !== 'win32') return
  const name = win32.basename(win32.resolve(path))
  const [sign] = name.match(forbidden) ?? []
  const cause = sign
    ? `allows no ${sign} in a name`
    : /[. ]$/.test(name)
      ? 'allows no name that ends in a full stop or a space'
      : device.test(name) && `keeps the name ${device.exec(name)![1]!.toUpperCase()} for a device`
  if (cause) throw new UserError(`Cannot write ${path}: Windows ${cause}. Choose another name.`)
}

/** The path of an existing file without links, and in the case that the disk has it in, however it was typed. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    // Windows cannot answer for some virtual drives.
    return realpathSync(path)
  }
}

/** Windows takes 259 characters, and SQLite adds "-journal". */
const longestPlain = 250

/** A path as SQLite needs it. On Windows a long one must be marked as such, which Node does only for its own calls. */
export function forSqlite(path: string, platform = process.platform): string {
  const isLong = platform === 'win32' && win32.resolve(path).length > longestPlain
  return isLong ? win32.toNamespacedPath(path) : path
}
