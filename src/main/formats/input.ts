import { readFileSync, statSync } from 'node:fs'
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js'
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

/** The text of the file `name`, which is Unicode unless `encoding` says otherwise. Nothing is guessed. */
export function textOf(bytes: Uint8Array, name: string, encoding = 'utf-8'): string {
  if (!normalizeEncoding(encoding))
    throw new UserError(
      `“${encoding}” is no encoding that Urform knows. Give one such as windows-1252 or gbk.`,
    )
  const text = legacyHookDecode(bytes, encoding)
  if (text.includes('\0')) {
    throw new UserError(`${name} is a binary file, not a text table. Save it as CSV UTF-8 or as XLSX.`)
  }
  const damage = text.indexOf('\uFFFD')
  if (damage >= 0) {
    const row = text.slice(0, damage).split(/\r\n?|\n/).length
    throw new UserError(
      `${name}, row ${row}: this is not ${encoding.toUpperCase()} text. Choose its encoding, in the dialog or with --encoding, or save it as CSV UTF-8 or as XLSX.`,
    )
  }
  return text
}

export function readText(path: string, encoding?: string): string {
  return textOf(readBytes(path), path, encoding)
}
