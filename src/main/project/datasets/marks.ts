import { hash } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { realPathOf } from '../../files/names.ts'

/**
 * A hash of a file's identity on the disk, which outlasts a move. The time of its creation tells it from a newer
 * file that was given the same number.
 */
export function identityMark(path: string): string {
  const { dev, ino, birthtimeNs } = statSync(path, { bigint: true })
  return hash('sha256', `${dev}:${ino}:${birthtimeNs}`)
}

/** What a file or folder is known by later, without naming the user's folders: its identity, and its paths' hashes. */
export function marksOf(path: string): string[] {
  if (!existsSync(path)) return []
  const paths = new Set([resolve(path), realPathOf(path)])
  return [identityMark(path), ...[...paths].map((each) => hash('sha256', each))]
}
