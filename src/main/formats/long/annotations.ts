import { z } from 'zod'
import { parts } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { columnOf, type Table, withoutColumn } from '../table/grid.ts'

const extra = z.record(z.string(), z.string()).optional()

/** What a wordlist's rows cannot say. Our export puts it in comment lines, which other tools pass over. */
const annotation = z.discriminatedUnion('about', [
  z.object({ about: z.literal('wordlist'), cognates: z.string() }),
  z.object({
    about: z.literal('language'),
    name: z.string(),
    target: z.boolean().optional(),
    parent: z.string().optional(),
    reconstructed: z.boolean().optional(),
    excluded: z.boolean().optional(),
    extra,
  }),
  z.object({
    about: z.literal('set'),
    number: z.number(),
    code: z.string(),
    gloss: z.string().optional(),
    note: z.string().optional(),
    commentary: z.string().optional(),
    part: z.enum(parts).optional(),
    deferred: z.boolean().optional(),
    /** The set has no alignment, though its morphemes may fill out the alignment cells of compounds. */
    unaligned: z.boolean().optional(),
    extra,
  }),
])
export type Annotation = z.infer<typeof annotation>

const prefix = '# urform '

export function formatAnnotation(content: Annotation): string {
  return prefix + JSON.stringify(content)
}

export function readAnnotations(comments: readonly string[], source: string): Annotation[] {
  return comments
    .filter((line) => line.startsWith(`${prefix}{`))
    .map((line) => {
      try {
        return annotation.parse(JSON.parse(line.slice(prefix.length)))
      } catch {
        throw new UserError(
          `${source}: the comment line “${line.slice(0, 60)}…” is damaged. Repair or remove it.`,
        )
      }
    })
}

const detailsEnding = '_DETAILS'

/** EDICTOR drops comment lines when it saves, so this column repeats those that concern each row. */
export const detailsHeader = (cognates: string): string => cognates + detailsEnding

/** A spreadsheet puts a cell with quotation marks between more of them. */
const unquoted = (cell: string): string =>
  /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell

/** A table without its column of details, and with them as comments if it has lost its own. */
export function withDetailsAsComments(table: Table): Table {
  const column = table.headers.findIndex((header) => /^COGIDS?[_ ]DETAILS$/i.test(header))
  if (column < 0) return table
  const named = table.headers[column]!.slice(0, -detailsEnding.length)
  const cognates = table.headers.find((header) => header.toUpperCase() === named.toUpperCase()) ?? named
  const details = new Set(columnOf(table, column).flatMap((cell) => unquoted(cell).split(/ (?=\{"about":")/)))
  const restored = table.comments.some((line) => line.startsWith(prefix))
    ? []
    : [formatAnnotation({ about: 'wordlist', cognates }), ...[...details].map((each) => prefix + each)]
  return {
    ...table,
    headers: table.headers.toSpliced(column, 1),
    rows: table.rows.map((row) => withoutColumn(row, column)),
    comments: [...table.comments, ...restored],
  }
}

/** The value of one of EDICTOR's `#@key=value` lines. */
export function edictorSetting(comments: readonly string[], key: string): string | undefined {
  return comments.find((line) => line.startsWith(`#@${key}=`))?.slice(key.length + 3)
}
