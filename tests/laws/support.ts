import { derive } from '../../src/core/laws/derive.ts'
import { parseLaws } from '../../src/core/laws/parse.ts'
import { Phonology } from '../../src/core/laws/phonology.ts'
import { loadFeatureTable } from '../../src/main/feature-table.ts'

const table = loadFeatureTable()

export const phonologyOf = (inventory: string) => new Phonology(inventory.split(' '), () => table)

/** What laws make of a word. Words and the project's other sounds are written as segments with spaces between. */
export function run(text: string, word: string, others = ''): string {
  const laws = parseLaws(text, phonologyOf(`${others} ${word}`.trim()))
  if (laws.problem) throw new Error(laws.problem.message)
  return derive(laws, word.split(' ')).result.join(' ')
}
