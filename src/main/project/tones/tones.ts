import { UserError } from '../../../core/errors.ts'
import { boundaryFor, isBoundary } from '../../../core/phonology/segments.ts'
import type { Sql } from '../sql.ts'

/** The symbols that are declared to be tones. */
export function tonesOf(sql: Sql): readonly string[] {
  return sql.column<string>('SELECT name FROM tones ORDER BY name')
}

const canBeTone = (symbol: string): boolean =>
  !(isBoundary(symbol) || boundaryFor(symbol) || /[\s,()[\]{}]/u.test(symbol))

/** Makes these the declared tones, and no others. */
export function declareTones(sql: Sql, typed: readonly string[]): void {
  const wanted = new Set(typed.map((symbol) => symbol.trim().replace(/^\*+/, '').normalize()).filter(Boolean))
  for (const symbol of wanted) {
    if (!canBeTone(symbol))
      throw new UserError(
        `“${symbol}” cannot be a tone. List single segments with spaces between them, as in A B D.`,
      )
  }
  for (const symbol of tonesOf(sql)) {
    if (!wanted.delete(symbol)) sql.run('DELETE FROM tones WHERE name = ?', symbol)
  }
  for (const symbol of wanted) sql.run('INSERT INTO tones (name) VALUES (?)', symbol)
}

/** Declares the tones that a source brings, but none that the project has as a sound. Its forms must not have come in yet. */
export function adoptTones(sql: Sql, tones: readonly string[]): void {
  const isSound = (symbol: string): boolean =>
    !!sql.value(`SELECT 1 FROM transcripts WHERE instr(' ' || segments || ' ', ?)`, ` ${symbol} `)
  const fresh = tones.filter((symbol) => canBeTone(symbol) && !isSound(symbol))
  if (fresh.length > 0) declareTones(sql, [...tonesOf(sql), ...fresh])
}
