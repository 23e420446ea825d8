import type { Options } from '../../../core/training/settings.ts'

export type Presets = Readonly<Record<string, Options>>

/** Those of Lu, Wang & Mortensen (2024), in the order of their tables. */
const dataSets = ['wikihan', 'wikihan-aug', 'hou', 'rom-phon', 'rom-orth']

/** From a table with a row for each option and a column for each data set. */
export function presetsOf(table: Readonly<Record<string, readonly (number | boolean)[]>>): Presets {
  const rows = Object.entries(table)
  const names = dataSets.slice(0, rows[0]?.[1].length)
  const column = (index: number): Options =>
    Object.fromEntries(rows.map(([option, values]) => [option, values[index] as number | boolean]))
  return Object.fromEntries(names.map((name, index) => [name, column(index)]))
}
