import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'
import type { ReadOptions } from '../../shared/import/preview.ts'
import type { Format, Reader } from './format.ts'
import { findName, type Reading } from './reading.ts'
import { allFormats } from './registry.ts'
import { openSource, type Source, textSource } from './source.ts'
import { placeByTree } from './trees/placing.ts'

export type { Reading }

/** Reads any file or folder that Urform can import. Bad input is a `UserError` with file, row and cause. */
export async function readSource(
  path: string,
  options: ReadOptions,
  progress?: Source['progress'],
): Promise<Reading> {
  return read({ ...openSource(path, options.encoding), progress }, options)
}

/** Reads cells that were copied from a spreadsheet, header included. */
export async function readPasted(text: string, options: ReadOptions): Promise<Reading> {
  const name = 'The pasted text'
  checkLimit('fileBytes', text.length, name)
  return read(textSource(text, name), options)
}

async function read(source: Source, given: ReadOptions): Promise<Reading> {
  const { ownTree = true, confirmed = [], sameLanguages = {}, ...options } = given
  const format = allFormats.find((each) => each.recognise?.(source))
  if (!format?.reader) throw new UserError(`${source.path} is ${refusal(source, format)}`)
  const { name, reader } = format
  const proto =
    Object.keys(sameLanguages).find((old) => sameLanguages[old] === options.proto) ?? options.proto
  const reading = await readWithTree(reader, source, { ...options, proto, confirmed }, ownTree)
  for (const option of Object.keys(options) as (keyof typeof options)[]) {
    if (options[option] !== undefined && option !== 'encoding' && !reader.options.includes(option))
      reading.notices.unshift({
        kind: 'warning',
        message: `The choice of ${option} does not apply to ${name}.`,
      })
  }
  const questions = reading.questions?.filter(({ id }) => !confirmed.includes(id))
  return { ...withProjectNames(reading, sameLanguages), questions, options: given }
}

/** Gives languages the names that they have in the project. */
function withProjectNames(reading: Reading, sameLanguages: Record<string, string>): Reading {
  const { languages } = reading.dataset
  const taken = new Set(languages.map(({ name }) => name))
  const renamed = new Map<string, string>()
  for (const { name } of languages) {
    const other = Object.hasOwn(sameLanguages, name) ? sameLanguages[name]! : name
    if (!taken.has(other)) renamed.set(name, other)
    taken.add(other)
  }
  const nameOf = (name: string): string => renamed.get(name) ?? name
  return {
    ...reading,
    dataset: {
      ...reading.dataset,
      languages: languages.map((language) => ({ ...language, name: nameOf(language.name) })),
    },
    columns: {
      ...reading.columns,
      ...(reading.columns.segmented && { segmented: reading.columns.segmented.map(nameOf) }),
    },
    notices: [
      ...[...renamed].map(([name, other]) => ({
        kind: 'changed' as const,
        message: `${name} was read as the project’s ${other}.`,
      })),
      ...reading.notices,
    ],
    likelyProto: reading.likelyProto && nameOf(reading.likelyProto),
  }
}

async function readWithTree(
  reader: Reader,
  source: Source,
  options: ReadOptions,
  ownTree: boolean,
): Promise<Reading> {
  const read = async (proto?: string): Promise<Reading> =>
    placeByTree(await reader.read(source, { ...options, proto }), ownTree)
  try {
    return await read(options.proto)
  } catch (error) {
    if (!(error instanceof UserError) || options.proto === undefined || !ownTree) throw error
    // The proto-language may be a node that only the tree has.
    const reading = await read().catch(() => null)
    const names = reading?.dataset.languages.map(({ name }) => name) ?? []
    const target = findName(names, options.proto)
    if (!reading || target < 0) throw error
    return { ...reading, dataset: { ...reading.dataset, target }, likelyProto: names[target]! }
  }
}

function refusal({ kind }: Source, format?: Format): string {
  if (format?.refusal) return `${format.name}. ${format.refusal}`
  if (format) return `${format.name}, which Urform does not import. Save its table as XLSX or as CSV UTF-8.`
  return kind === 'folder'
    ? 'a folder, and holds no CLDF dataset. Choose a file.'
    : 'a ZIP archive, and holds no CLDF dataset, LIFT dictionary or Excel workbook. Unpack it, and choose a file or folder from it.'
}
