import { existsSync, readdirSync } from 'node:fs'
import { join, sep } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import { onFile } from '../../file-errors.ts'
import { unpackEntry } from '../archive.ts'
import { readBytes } from '../input.ts'
import type { Source } from '../source.ts'

/** The disk, or a ZIP archive whose own path stands for its top folder. */
export interface Volume {
  /** The names of what lies directly in a folder. */
  list(folder: string): { files: string[]; folders: string[] }
  has(path: string): boolean
  read(path: string): Uint8Array
}

const disk: Volume = {
  list(folder) {
    const entries = onFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    const names = (isFolder: boolean): string[] =>
      entries.filter((entry) => entry.isDirectory() === isFolder).map(({ name }) => name)
    return { files: names(false), folders: names(true) }
  },
  has: existsSync,
  read: readBytes,
}

/** Not what macOS adds to an archive, nor a hidden file. */
export const isVisible = (name: string): boolean => !/(^|\/)(\.[^./]|__MACOSX(\/|$))/.test(name)

function zipped({ path, bytes, entries }: Source): Volume {
  const byPath = new Map(
    entries
      .filter((entry) => !/[\\/]$/.test(entry))
      .map((entry) => [join(path, entry.replaceAll('\\', '/')).normalize(), entry]),
  )
  return {
    list(folder) {
      const start = join(folder, sep).normalize()
      const below = [...byPath.keys()].flatMap((each) =>
        each.startsWith(start) ? [each.slice(start.length).split(sep)] : [],
      )
      const names = (isFolder: boolean): string[] => [
        ...new Set(below.filter(({ length }) => length > 1 === isFolder).map(([name]) => name!)),
      ]
      return { files: names(false), folders: names(true) }
    },
    has: (file) => byPath.has(file.normalize()),
    read(file) {
      const entry = byPath.get(file.normalize())
      if (entry === undefined) throw new UserError(`Cannot read ${file}: the archive holds no such file.`)
      return unpackEntry(bytes, path, entry)
    },
  }
}

export const volumeOf = (source: Source): Volume => (source.kind === 'archive' ? zipped(source) : disk)

/** Where a dataset may lie: in the source's folder, in its `cldf` folder, or in the one folder that an archive wraps. */
function* foldersOf(source: Source, volume: Volume): Generator<{ folder: string; files: string[] }> {
  if (source.kind === 'compound') return
  for (let folder = source.path; ;) {
    const { files, folders } = volume.list(folder)
    yield { folder, files: files.filter(isVisible) }
    const below = folders.filter(isVisible)
    const inner = below.includes('cldf')
      ? 'cldf'
      : source.kind === 'archive' && below.length === 1 && below[0]
    if (!inner) return
    folder = join(folder, inner)
  }
}

/** The metadata file of the wordlist in a folder or an archive, else that of another CLDF dataset; null if there is none. */
export function findMetadata(source: Source): string | null {
  const volume = volumeOf(source)
  let other: string | undefined
  for (const { folder, files } of foldersOf(source, volume)) {
    const paths = files.filter((name) => name.endsWith('.json')).map((name) => join(folder, name))
    const naming = (term: string, among: string[]): string[] =>
      among.filter((path) => Buffer.from(volume.read(path)).includes(`terms.rdf#${term}`))
    const withForms = naming('FormTable', paths)
    const wordlists = withForms.length > 1 ? naming('Wordlist', withForms) : withForms
    if (wordlists.length === 1) return wordlists[0]!
    if (withForms.length > 1) {
      const remedy = source.kind === 'archive' ? 'Unpack it, and choose' : 'Choose'
      throw new UserError(`${folder} holds several CLDF datasets. ${remedy} one of: ${withForms.join(', ')}.`)
    }
    other ??= paths.find((path) => path.endsWith('cldf-metadata.json'))
  }
  return other ?? null
}

/** The form table of a dataset without metadata; null if there is none. */
export function findForms(source: Source): string | null {
  const found = foldersOf(source, volumeOf(source)).find(({ files }) => files.includes('forms.csv'))
  return found ? join(found.folder, 'forms.csv') : null
}
