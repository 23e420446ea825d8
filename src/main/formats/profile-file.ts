import { UserError } from '../../core/errors.ts'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import { readText } from './input.ts'
import { parseDelimited } from './table/delimited.ts'
import { headerKey } from './table/headers.ts'

const outputHeaders = ['ipa', 'output', 'clts', 'bipa', 'mapping', 'replacement', 'segments']

/**
 * Reads an orthography profile (Moran & Cysouw 2018, "The Unicode Cookbook for Linguists"). Without an output
 * column, or with an empty cell in it, a grapheme stands for itself. Of a grapheme repeated in one context, the first
 * rule counts. A context may name a class of the column Class, which stands for any of its graphemes.
 */
export function readProfileFile(path: string): { rules: ProfileRule[]; warnings: string[] } {
  const grid = parseDelimited(readText(path), path)
  const rows = grid.rows.filter((row) => row.cells.some((cell) => cell.trim() !== ''))
  const isGrapheme = (header: string): boolean => /^graphemes?$/.test(headerKey(header))
  const start = rows.findIndex((row) => row.cells.some(isGrapheme))
  const headers = rows[start]?.cells
  if (rows.length === 0) throw new UserError(`${path} is empty.`)
  if (!headers) throw new UserError(`${path} is not an orthography profile: it has no column named Grapheme.`)
  const graphemeColumn = headers.findIndex(isGrapheme)
  const outputColumn = outputHeaders.map((name) => headers.map(headerKey).indexOf(name)).find((at) => at >= 0)

  const [leftColumn = -1, rightColumn = -1, classColumn = -1] = ['left', 'right', 'class'].map((name) =>
    headers.map(headerKey).findIndex((key) => key === name || key === `${name}context`),
  )
  const body = rows.slice(start + 1)
  const classes = Map.groupBy(body, ({ cells }) => cells[classColumn]?.trim() ?? '')
  const membersOf = (name: string): string | undefined =>
    classes
      .get(name)
      ?.map(({ cells }) => (cells[graphemeColumn] ?? '').trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))
      .join('|')
  const contextOf = (cell = ''): string =>
    cell.trim().replace(/[\p{L}\d_]+/gu, (name) => (classes.has(name) ? `(${membersOf(name)})` : name))

  const rules = new Map<string, ProfileRule>()
  const warnings = grid.notices.map(({ row, message }) => `${path}, row ${row}: ${message}`)
  if (outputColumn === undefined && headers.length > 1) {
    warnings.push(`${path} has no column named IPA, so each grapheme stands for itself.`)
  }
  for (const { number, cells } of body) {
    const cell = cells[graphemeColumn] ?? ''
    const grapheme = cell.trim() || cell
    if (grapheme === '') throw new UserError(`${path}, row ${number}: the grapheme is empty.`)
    const [left, right] = [contextOf(cells[leftColumn]), contextOf(cells[rightColumn])]
    const key = [left, grapheme, right].join('\t').normalize('NFC')
    if (rules.has(key))
      warnings.push(`${path}, row ${number}: “${grapheme}” has a rule already. The first one counts.`)
    else
      rules.set(key, {
        grapheme,
        output: cells[outputColumn ?? -1]?.trim() || grapheme,
        ...(left && { left }),
        ...(right && { right }),
      })
  }
  if (rules.size === 0) throw new UserError(`${path} has a header but no rules.`)
  return { rules: [...rules.values()], warnings }
}
