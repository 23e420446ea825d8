// Reading a source as an earlier version of it was read, though its columns may have moved.
import { UserError } from '../../core/errors.ts'
import { withCorrection } from '../../shared/import/corrections.ts'
import type { ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import { readPasted, readSource } from './read.ts'
import { choose, type Reading, Unreadable } from './reading.ts'
import type { Source } from './source.ts'
import { headerKey } from './table/headers.ts'

/** A file or folder, or pasted cells, for which `path` is only a name. */
export interface Offered {
  path: string
  text?: string
}

/** How a source was read. The options' indexes are those of `headers`. */
export interface Recipe {
  options: ReadOptions
  headers: string[]
}

/** What a project knows before a source is read. */
export interface Memory {
  /** The latest first. `kinship` tells whether it was this very file, or one of the same name. */
  recipes: (Recipe & { name: string; kinship: 'file' | 'name' | 'none' })[]
  /** The present name of each language that was imported under another. */
  formerNames: Record<string, string>
}

export const noMemory: Memory = { recipes: [], formerNames: {} }

const byColumn = ['roles', 'names', 'conventions'] as const

/** Options for columns, each of which is named by its header or by its number from 1. */
export type NamedColumns = Pick<ReadOptions, (typeof byColumn)[number]>

/** `recalled` names the import whose choices are among the `options`. */
export type Attempt = { options: ReadOptions; recalled?: string } & (
  { reading: Reading } | { problem: string; table: TablePreview | null }
)

type Read = (options: ReadOptions) => Promise<Attempt>

export interface Order {
  source: Offered
  options: ReadOptions
  memory?: Memory
  columns?: NamedColumns
}

/** The given options prevail over remembered ones. */
export async function attemptReading(
  { source, options, memory = noMemory, columns = {} }: Order,
  progress?: Source['progress'],
): Promise<Attempt> {
  const { path, text } = source
  const read: Read = (chosen) =>
    (text === undefined ? readSource(path, chosen, progress) : readPasted(text, chosen)).then(
      (reading) => ({ options: chosen, reading }),
      (error) => {
        if (!(error instanceof UserError)) throw error
        return {
          options: chosen,
          problem: error.message,
          table: error instanceof Unreadable ? error.table : null,
        }
      },
    )
  const same = ['file', 'name']
    .map((kinship) => memory.recipes.find((recipe) => recipe.kinship === kinship))
    .find(Boolean)
  let outcome = same && (await follow(same, options, read))
  if (!outcome) {
    outcome = await read(options)
    const keys = keysOf(headersIn(outcome))
    const kin = memory.recipes.find(
      ({ headers }) => Math.min(overlap(keysOf(headers), keys), overlap(keys, keysOf(headers))) >= 0.75,
    )
    outcome = (kin && (await follow(kin, options, read))) ?? outcome
    const names =
      'reading' in outcome && !outcome.reading.isExport
        ? outcome.reading.dataset.languages.map(({ name }) => name)
        : []
    const former = Object.entries(memory.formerNames).filter(([name]) => names.includes(name))
    if (former.length > 0) {
      const sameLanguages = { ...Object.fromEntries(former), ...outcome.options.sameLanguages }
      outcome = { ...(await read({ ...outcome.options, sameLanguages })), recalled: outcome.recalled }
    }
  }
  const headers = headersIn(outcome)
  if (headers.length === 0 || byColumn.every((option) => !columns[option])) return outcome
  const indexOf = (column: string): number =>
    /^[1-9]\d*$/.test(column) && Number(column) <= headers.length
      ? Number(column) - 1
      : choose(headers, column, 'column', path)
  return { ...(await read(withColumns(outcome.options, columns, indexOf))), recalled: outcome.recalled }
}

/** Reads by a recipe, unless the source turns out to be another table, or an export. */
async function follow(
  recipe: Memory['recipes'][number],
  given: ReadOptions,
  read: Read,
): Promise<Attempt | undefined> {
  const { encoding, headerRows, firstRow, lastRow, language, roles, names, conventions, ...rest } =
    recipe.options
  const isReshaped = (['layout', 'sheet', 'codes', 'cognates'] as const).some(
    (option) => given[option] !== undefined && given[option] !== rest[option],
  )
  // Other cognate codes are numbered in their own way.
  if (isReshaped) rest.cognatesPerConcept = rest.zeroIsCode = undefined
  if ((given.layout ?? rest.layout) !== (rest.layout ?? given.layout)) return undefined
  const ofColumns = { roles: given.codes && isReshaped ? undefined : roles, names, conventions }
  const own = recipe.kinship === 'file' ? { language, lastRow } : {}
  const keys = keysOf(recipe.headers)
  const places = [{ headerRows, ...(recipe.kinship === 'file' && { firstRow }) }, ...(headerRows ? [{}] : [])]
  for (const place of places) {
    let options = defined({ ...rest, ...own, ...place, ...defined(given) })
    let outcome = await read(withColumns(options, ofColumns, Number))
    // The file may have been saved as Unicode since.
    if (encoding && 'problem' in outcome && !outcome.table)
      outcome = await read(withColumns((options = { encoding, ...options }), ofColumns, Number))
    const found = keysOf(headersIn(outcome))
    if (found.length === 0 || overlap(keys, found) < 0.5) continue
    if (keys.some((key, column) => found[column] !== key))
      outcome = await read(withColumns(options, ofColumns, (column) => found.indexOf(keys[Number(column)]!)))
    return 'reading' in outcome && !outcome.reading.isExport
      ? { ...outcome, recalled: recipe.name }
      : undefined
  }
  return undefined
}

function headersIn(attempt: Attempt): string[] {
  return (
    ('reading' in attempt ? attempt.reading.preview : attempt.table)?.columns.map(({ header }) => header) ??
    []
  )
}

/** What a column is known by: its header, and if that is blank or not its own, the last one that is. */
function keysOf(headers: readonly string[]): string[] {
  const keys = headers.map(headerKey)
  const uses = Map.groupBy(keys, (key) => key)
  let anchor = -1
  return keys.map((key, column) => {
    if (key !== '' && uses.get(key)!.length === 1) anchor = column
    return anchor === column ? key : `${keys[anchor] ?? ''}+${column - anchor} ${key}`
  })
}

const overlap = (some: readonly string[], others: readonly string[]): number =>
  some.length === 0 ? 1 : new Set(some).intersection(new Set(others)).size / some.length

const defined = (options: ReadOptions): ReadOptions =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))

/** Adds options for columns, at the indexes that `indexOf` gives. */
function withColumns(
  options: ReadOptions,
  added: NamedColumns,
  indexOf: (column: string) => number,
): ReadOptions {
  const entries = byColumn.flatMap((option) => {
    const moved = Object.entries<unknown>(added[option] ?? {})
      .map(([column, value]) => [indexOf(column), value] as const)
      .filter(([index]) => index >= 0)
    return moved.length > 0 ? [[option, Object.fromEntries(moved)]] : []
  })
  return withCorrection(options, Object.fromEntries(entries))
}
