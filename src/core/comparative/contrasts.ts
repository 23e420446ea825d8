// A regular contrast that no environment explains is old.
import type { Family, Grid, Phone } from './family.ts'
import { consonant, isGlide, vowel } from './sounds.ts'

/** A correspondence is regular from so many sets on. */
const fewestSets = 4
/** An environment explains a sound that it has in at least this share of its cases. */
const explained = 0.6

/** The cells in which a consonant stands before a vowel that most reflexes have, while most have nothing. */
export function loneCells({ rows, width, phones }: Grid): number[] {
  const isShared = (column: number): boolean =>
    2 * phones.slice(column * rows, (column + 1) * rows).filter(({ sound }) => sound).length > rows
  const cells: number[] = []
  for (let column = 0; column + 1 < width; column++) {
    if (isShared(column) || !isShared(column + 1) || (column > 0 && !isShared(column - 1))) continue
    for (let cell = column * rows; cell < (column + 1) * rows; cell++) {
      const { sound } = phones[cell]!
      if (sound?.kind === consonant && !isGlide(sound) && phones[cell + rows]!.sound?.kind === vowel)
        cells.push(cell)
    }
  }
  return cells
}

/** The ways to describe the place before a vowel: by what precedes, by the vowel, and by both. */
function environmentsAt({ rows, phones }: Grid, before: number, after: number): string[] {
  while (before >= 0 && !phones[before]!.sound) before -= rows
  const [left, right] = [before < 0 ? null : phones[before]!.sound!, phones[after]!.sound!]
  if (left && left.kind !== vowel) return []
  const [wide, narrow] = left ? ['V', left.text] : ['#', '#']
  const named = [`${wide}_`, `${narrow}_`, `${wide}_${right.text}`, ...(left === right ? ['same'] : [])]
  return named.map((name) => `${phones[after]!.language} ${name}`)
}

/**
 * The consonants that regularly stand against nothing, although their language does without them in the same
 * surroundings. No sound law could have inserted them, so the other languages have lost them.
 */
export function unexplainedPhones({ grids }: Family): Set<Phone> {
  const found = new Map<Phone, string[][]>()
  const without = new Map<string, number>()
  for (const grid of grids) {
    const { rows, phones } = grid
    for (const cell of loneCells(grid)) {
      if (!found.has(phones[cell]!)) found.set(phones[cell]!, [])
      found.get(phones[cell]!)!.push(environmentsAt(grid, cell - rows, cell + rows))
    }
    phones.forEach(({ sound }, cell) => {
      if (sound?.kind !== vowel) return
      for (const name of new Set(environmentsAt(grid, cell - rows, cell)))
        without.set(name, (without.get(name) ?? 0) + 1)
    })
  }
  const isUnexplained = (cases: string[][]): boolean => {
    const within = Map.groupBy(
      cases.flatMap((names) => [...new Set(names)]),
      (name) => name,
    )
    const explains = (name: string): boolean => {
      const { length } = within.get(name)!
      return length > 1 && length >= explained * (length + (without.get(name) ?? 0))
    }
    const left = cases.filter((names) => names.length > 0 && !names.some(explains)).length
    return left >= fewestSets && 2 * left > cases.length
  }
  return new Set([...found].flatMap(([phone, cases]) => (isUnexplained(cases) ? [phone] : [])))
}
