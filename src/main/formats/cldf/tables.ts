import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import { unpack } from '../archive.ts'
import { textOf } from '../input.ts'
import { tonesIn, versionIn } from '../stamp.ts'
import { parseCells } from '../table/delimited.ts'
import { checkContent, type Row } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'
import { codeOf } from '../table/values.ts'
import { bibliographyName } from './bibliography.ts'
import { isVisible, type Volume } from './folders.ts'
import { linksToRecord, withoutMarkdown } from './markdown.ts'

export const ontology = 'http://cldf.clld.org/v1.0/terms.rdf#'

/** Stands in the metadata of Urform's own exports. */
export const generator = 'Written by Urform'

const strings = z.union([z.string(), z.array(z.string())])
const dialect = z.object({
  encoding: z.string().optional(),
  delimiter: z.string().optional(),
  quoteChar: z.string().nullish(),
  doubleQuote: z.boolean().optional(),
  commentPrefix: z.string().nullish(),
  header: z.boolean().optional(),
  headerRowCount: z.number().optional(),
  skipRows: z.number().optional(),
  skipColumns: z.number().optional(),
})
const inherited = {
  null: strings.nullish(),
  default: z.string().optional(),
  separator: z.string().nullish(),
  datatype: z
    .union([z.string(), z.object({ base: z.string().optional(), format: z.unknown().optional() })])
    .nullish(),
}
const column = z.object({
  ...inherited,
  name: z.string().optional(),
  titles: z.union([strings, z.record(z.string(), strings)]).optional(),
  propertyUrl: z.string().optional(),
  'dc:format': z.string().optional().catch(undefined),
  required: z.boolean().optional(),
  virtual: z.boolean().optional(),
  valueUrl: z.string().optional(),
})
const metadata = z.object({
  ...inherited,
  'dc:source': z.string().optional().catch(undefined),
  dialect: dialect.nullish(),
  tables: z.array(
    z.object({
      ...inherited,
      url: z.string(),
      'dc:conformsTo': z.string().optional(),
      dialect: dialect.nullish(),
      tableSchema: z.object({ ...inherited, columns: z.array(column) }),
    }),
  ),
})

export interface CldfColumn {
  name: string
  /** Its term in the CLDF ontology, such as `languageReference`; empty if it has none. */
  term: string
  /** Parts the items of a list. */
  separator?: string
  /** What stands for an absent value or item. */
  nulls: string[]
  /** The words of a Boolean that has its own, such as `ja` and `nein`. */
  flags?: [yes: string, no: string]
}

/** A table with nulls made empty, and defaults and virtual columns filled in. */
export interface CldfTable {
  path: string
  columns: CldfColumn[]
  rows: Row[]
}

/** A dataset whose files are read when they are asked for. */
export interface CldfFiles {
  /** The table of a component, such as `FormTable`, if there is one. */
  open(component: string): CldfTable | null
  /** The BibTeX of its sources; empty if it has none. */
  bibtex(): string
  /** A file in its folder, or the `member` of a ZIP archive there. */
  text(url: string, member?: string): string
  /** Whether Urform wrote it. */
  isExport: boolean
  /** The version in its stamp. */
  version: string | undefined
  /** The declared tones in its stamp. */
  tones: string[] | undefined
}

/** `encoding` is the user's choice, which overrides what the metadata declares. */
export function openCldf(volume: Volume, path: string, encoding?: string): CldfFiles {
  const text = textOf(volume.read(path), path)
  let group: z.infer<typeof metadata>
  try {
    group = metadata.parse(JSON.parse(text))
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `“${error.issues[0]!.path.join('.')}” is missing or wrong`
        : 'it is not valid JSON'
    throw new UserError(`${path} is not the metadata of a CLDF dataset: ${cause}.`)
  }
  const isExport = text.includes(JSON.stringify(generator))
  let unpacked = 0
  /** The limit holds for all of a dataset's archives together. */
  function filesIn(archive: string): [name: string, bytes: Uint8Array][] {
    const files = Object.entries(unpack(volume.read(archive), archive))
    for (const [, { length }] of files) unpacked += length
    checkLimit('unpackedBytes', unpacked, archive)
    return files.filter(([name]) => isVisible(name) && !name.endsWith('/'))
  }
  function plainOrZipped(file: string, label?: string): string {
    if (!file.endsWith('.zip') && (volume.has(file) || !volume.has(`${file}.zip`)))
      return textOf(volume.read(file), file, label)
    const archive = file.replace(/(\.zip)?$/, '.zip')
    const files = filesIn(archive)
    const [, bytes = new Uint8Array()] =
      files.find(([name]) => basename(name) === basename(archive, '.zip')) ?? files[0] ?? []
    return textOf(bytes, archive, label)
  }
  function bibtex(): string {
    const file = locate(path, group['dc:source'] ?? bibliographyName)
    return volume.has(file) || volume.has(`${file}.zip`) ? plainOrZipped(file, encoding) : ''
  }
  function textAt(url: string, member?: string): string {
    const file = locate(path, url)
    if (!member) return plainOrZipped(file)
    const [, bytes] = filesIn(file).find(([name]) => name === member) ?? []
    if (!bytes) throw new UserError(`${file} holds no ${member}.`)
    return textOf(bytes, member)
  }
  function open(component: string): CldfTable | null {
    const table = group.tables.find((found) => found['dc:conformsTo'] === ontology + component)
    if (!table) return null
    const file = locate(path, table.url)
    const described = table.tableSchema.columns
    const given = table.dialect ?? group.dialect ?? {}
    const declared = given.encoding ?? group.dialect?.encoding
    const { header, rows } = readRows(
      plainOrZipped(file, encoding ?? (declared && labelOf(declared))),
      file,
      given,
    )
    const headers = header?.cells
    // Not every column of Markdown is declared to be one. Urform's own exports hold the linguist's text as it was typed.
    const hasLinks = (at: number): boolean =>
      !isExport && rows.some(({ cells }) => linksToRecord(cells[at] ?? ''))
    const sources = described.map((found, index) => {
      const titles = typeof found.titles === 'object' ? Object.values(found.titles).flat() : [found.titles]
      const names = [...titles, found.name].filter((name) => name !== undefined)
      const at = found.virtual ? -1 : headers ? findHeader(headers, names) : index
      if (at < 0 && !found.virtual && (found.required || found.propertyUrl === `${ontology}id`)) {
        throw new UserError(
          `${file}, row ${header?.number}: the header has no column ${names[0] ?? index + 1}. Its names and its delimiter must be as ${path} describes them.`,
        )
      }
      const levels = [found, table.tableSchema, table, group]
      const datatype = levels.find((level) => level.datatype)?.datatype
      const format =
        typeof datatype === 'object' && datatype?.base === 'boolean' ? datatype.format : undefined
      const [yes, no] = typeof format === 'string' ? format.split('|') : []
      const column: CldfColumn = {
        name: names[0] ?? `Column ${index + 1}`,
        term: found.propertyUrl?.startsWith(ontology) ? found.propertyUrl.slice(ontology.length) : '',
        separator: levels.find((level) => level.separator !== undefined)?.separator || undefined,
        nulls: [levels.find((level) => level.null !== undefined)?.null ?? []].flat(),
        flags: yes !== undefined && no !== undefined ? [yes, no] : undefined,
      }
      return {
        column,
        at,
        isMarkdown: found['dc:format'] === 'text/markdown' || hasLinks(at),
        fallback:
          (found.virtual ? found.valueUrl : undefined) ??
          levels.find((level) => level.default)?.default ??
          '',
      }
    })
    for (const [at, name] of headers?.entries() ?? []) {
      if (name === '' || sources.some((source) => source.at === at)) continue
      sources.push({ column: { name, term: '', nulls: [] }, at, isMarkdown: hasLinks(at), fallback: '' })
    }
    const width = headers?.length ?? described.filter((found) => !found.virtual).length
    for (const row of rows) {
      if (row.cells.length < width || row.cells.slice(width).some((cell) => cell !== '')) {
        throw new UserError(
          `${file}, row ${row.number}: this row has ${row.cells.length} cells, but the table has ${width} columns.`,
        )
      }
      row.cells = sources.map(({ at, column: { nulls }, isMarkdown, fallback }) => {
        const cell = row.cells[at] || fallback
        return nulls.includes(cell) ? '' : isMarkdown ? withoutMarkdown(cell) : cell
      })
    }
    // A spreadsheet or a data frame writes a column of numbers as 1.0, 2.0 and so on.
    for (const [at, { column }] of sources.entries()) {
      const isNumeric =
        /^id$|Reference$/.test(column.term) && rows.every(({ cells }) => /^(\d+\.0)?$/.test(cells[at]!))
      if (isNumeric) for (const { cells } of rows) cells[at] = codeOf(cells[at]!)
    }
    return { path: file, columns: sources.map((source) => source.column), rows }
  }
  return {
    open,
    bibtex,
    text: textAt,
    isExport,
    version: isExport ? versionIn(text) : undefined,
    tones: tonesIn(text),
  }
}

function findHeader(headers: readonly string[], names: readonly string[]): number {
  const exact = headers.findIndex((header) => names.includes(header))
  return exact >= 0 ? exact : headers.findIndex((header) => names.map(headerKey).includes(headerKey(header)))
}

/** A dataset's tables must lie within its folder, so that opening one reads nothing else. */
function locate(metadataPath: string, url: string): string {
  const folder = dirname(metadataPath)
  const within = relative(folder, resolve(folder, url))
  if (/^\w+:/.test(url) || /^\.\.([\\/]|$)/.test(within) || isAbsolute(within)) {
    throw new UserError(`${metadataPath}: ${url} lies outside the dataset’s folder.`)
  }
  return join(folder, within)
}

/** Most datasets are written with Python, which has its own spellings, such as `utf-8-sig` and `latin-1`. */
function labelOf(encoding: string): string {
  return encoding
    .toLowerCase()
    .replace(/^utf_/, 'utf-')
    .replace(/[-_]sig$/, '')
    .replace(/^latin[-_]/, 'latin')
    .replace(/^utf-16[-_]/, 'utf-16')
}

/** The rows of a table by the rules of CSVW (W3C, "Metadata Vocabulary for Tabular Data", section 5.9). */
function readRows(text: string, path: string, given: z.infer<typeof dialect>): { header?: Row; rows: Row[] } {
  const { delimiter = ',', quoteChar = '"', commentPrefix = '#', skipRows = 0, skipColumns = 0 } = given
  const headerRows = given.headerRowCount ?? (given.header === false ? 0 : 1)
  const escape = given.doubleQuote === false ? '\\' : quoteChar
  const records = parseCells(text, path, {
    delimiter,
    quote: quoteChar,
    escape,
    relax_quotes: true,
  })
  checkLimit('rows', records.length, path)
  const content = records
    .map((cells, index) => ({ number: index + 1, cells }))
    .slice(skipRows)
    .filter(({ cells }) => !(commentPrefix && cells[0]?.startsWith(commentPrefix)))
    .map(({ number, cells }) => ({ number, cells: cells.slice(skipColumns).map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ''))
  checkContent(content, path)
  return { header: headerRows > 0 ? content[0] : undefined, rows: content.slice(headerRows) }
}
