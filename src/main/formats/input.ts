import { readFileSync, statSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'
import { onFile } from '../file-errors.ts'

/** The content of an ordinary file within the size limit. */
export function readBytes(path: string): Buffer {
  return onFile('read', path, () => {
    const file = statSync(path)
    if (file.isDirectory()) throw new UserError(`${path} is a folder, not a file.`)
    if (!file.isFile()) throw new UserError(`${path} is not an ordinary file.`)
    checkLimit('fileBytes', file.size, path)
    return readFileSync(path)
  })
}

/** The text of the file `name`. Bytes that are not text are refused, since a guess would corrupt the forms. */
export function textOf(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes)
  if (text.includes('\0')) {
    throw new UserError(`${name} is a binary file, not a text table. Save it as CSV UTF-8 or as XLSX.`)
  }
  const damage = text.indexOf('\uFFFD')
  if (damage >= 0) {
    const row = text.slice(0, damage).split(/\r\n?|\n/).length
    throw new UserError(`${name}, row ${row}: this is not UTF-8 text. Save it as CSV UTF-8 or as XLSX.`)
  }
  return text
}

export function readText(path: string): string {
  return textOf(readBytes(path), path)
}
