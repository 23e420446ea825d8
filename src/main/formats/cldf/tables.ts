import { existsSync, readdirSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import { unpack } from '../archive.ts'
import { onFile } from '../../file-errors.ts'
import { readBytes, readText, textOf } from '../input.ts'
import { versionIn } from '../stamp.ts'
import { parseCells } from '../table/delimited.ts'
import type { Row } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'
import { bibliographyName } from './bibliography.ts'

export const ontology = 'http://cldf.clld.org/v1.0/terms.rdf#'

/** Stands in the metadata of Urform's own exports. */
export const generator = 'Written by Urform'

const strings = z.union([z.string(), z.array(z.string())])
const dialect = z.object({
  delimiter: z.string().optional(),
  quoteChar: z.string().nullish(),
  doubleQuote: z.boolean().optional(),
  commentPrefix: z.string().nullish(),
  header: z.boolean().optional(),
  headerRowCount: z.number().optional(),
  skipRows: z.number().optional(),
  skipColumns: z.number().optional(),
})
const inherited = { null: strings.nullish(), default: z.string().optional() }
const column = z.object({
  ...inherited,
  name: z.string().optional(),
  titles: z.union([strings, z.record(z.string(), strings)]).optional(),
  propertyUrl: z.string().optional(),
  separator: z.string().nullish(),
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
  separator?: string | null
}

/** A table with nulls made empty, and defaults and virtual columns filled in. */
export interface CldfTable {
  path: string
  columns: CldfColumn[]
  rows: Row[]
}

/** The metadata file of the dataset in `folder`, or in its `cldf` folder; null if there is none. */
export function findMetadata(folder: string): string | null {
  const names = onFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
  const found = names
    .filter((entry) => entry.name.endsWith('.json') && !entry.name.startsWith('.') && !entry.isDirectory())
    .map((entry) => join(folder, entry.name))
    .filter((path) => readBytes(path).includes(`${ontology}FormTable`) || path.endsWith('cldf-metadata.json'))
  if (found.length > 1)
    throw new UserError(`${folder} holds several CLDF datasets. Choose one of: ${found.join(', ')}.`)
  const nested = names.some((entry) => entry.name === 'cldf' && entry.isDirectory())
  return found[0] ?? (nested ? findMetadata(join(folder, 'cldf')) : null)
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
}

export function openCldf(path: string): CldfFiles {
  const text = readText(path)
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
  function bibtex(): string {
    const file = locate(path, group['dc:source'] ?? bibliographyName)
    return existsSync(file) || existsSync(`${file}.zip`) ? readPlainOrZipped(file) : ''
  }
  function textAt(url: string, member?: string): string {
    const file = locate(path, url)
    if (!member) return readPlainOrZipped(file)
    const bytes = unpack(readBytes(file), file)[member]
    if (!bytes) throw new UserError(`${file} holds no ${member}.`)
    return textOf(bytes, member)
  }
  function open(component: string): CldfTable | null {
    const table = group.tables.find((found) => found['dc:conformsTo'] === ontology + component)
    if (!table) return null
    const file = locate(path, table.url)
    const described = table.tableSchema.columns
    const { header, rows } = readRows(file, table.dialect ?? group.dialect ?? {})
    const headers = header?.cells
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
      return {
        column: {
          name: names[0] ?? `Column ${index + 1}`,
          term: found.propertyUrl?.startsWith(ontology) ? found.propertyUrl.slice(ontology.length) : '',
          separator: found.separator,
        },
        at,
        nulls: [levels.find((level) => level.null !== undefined)?.null ?? []].flat(),
        fallback:
          (found.virtual ? found.valueUrl : undefined) ??
          levels.find((level) => level.default)?.default ??
          '',
      }
    })
    for (const [at, name] of headers?.entries() ?? []) {
      if (name === '' || sources.some((source) => source.at === at)) continue
      sources.push({ column: { name, term: '', separator: null }, at, nulls: [], fallback: '' })
    }
    const width = headers?.length ?? described.filter((found) => !found.virtual).length
    for (const row of rows) {
      if (row.cells.length < width || row.cells.slice(width).some((cell) => cell !== '')) {
        throw new UserError(
          `${file}, row ${row.number}: this row has ${row.cells.length} cells, but the table has ${width} columns.`,
        )
      }
      row.cells = sources.map(({ at, nulls, fallback }) => {
        const cell = row.cells[at] || fallback
        return nulls.includes(cell) ? '' : cell
      })
    }
    return { path: file, columns: sources.map((source) => source.column), rows }
  }
  const isExport = text.includes(JSON.stringify(generator))
  return { open, bibtex, text: textAt, isExport, version: isExport ? versionIn(text) : undefined }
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

function readPlainOrZipped(path: string): string {
  const archive = `${path}.zip`
  if (existsSync(path) || !existsSync(archive)) return readText(path)
  const [bytes = new Uint8Array()] = Object.values(unpack(readBytes(archive), archive))
  return textOf(bytes, archive)
}

/** The rows of a table by the rules of CSVW (W3C, "Metadata Vocabulary for Tabular Data", section 5.9). */
function readRows(path: string, given: z.infer<typeof dialect>): { header?: Row; rows: Row[] } {
  const { delimiter = ',', quoteChar = '"', commentPrefix = '#', skipRows = 0, skipColumns = 0 } = given
  const headerRows = given.headerRowCount ?? (given.header === false ? 0 : 1)
  const escape = given.doubleQuote === false ? '\\' : quoteChar
  const records = parseCells(readPlainOrZipped(path), path, {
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
  return { header: headerRows > 0 ? content[0] : undefined, rows: content.slice(headerRows) }
}
