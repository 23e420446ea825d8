import { occurrencesOf } from '../../../core/laws/occurrences.ts'
import { type Phone, Phonology } from '../../../core/laws/phonology.ts'
import { readQuery } from '../../../core/laws/query.ts'
import { analysed } from '../../../core/phonology/segments.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { unpacked } from '../sql.ts'

/** The sounds of some stored words, as Search and Replace read and write them. */
export function phonologyOf(words: readonly string[]): Phonology {
  const tokens = new Set<string>()
  for (const word of words) for (const token of unpacked(word)) tokens.add(token)
  const sounds = tokens.values().map(analysed)
  return new Phonology(sounds, loadFeatureTable, { verbatim: true })
}

export interface Findings {
  search: string
  /** As they are stored. */
  words: string[]
  problem: string | null
}

/** Distinct words, read once, so that each letter typed into a search costs only the matching. */
export class WordIndex {
  readonly #phonology: Phonology
  readonly #words: readonly string[]
  readonly #phones: Phone[][]
  #last: Findings | undefined

  constructor(words: readonly string[]) {
    this.#words = words
    this.#phonology = phonologyOf(words)
    this.#phones = words.map((word) =>
      this.#phonology.phones(
        unpacked(word)
          .map(analysed)
          .filter((sound) => sound !== ''),
      ),
    )
  }

  find(search: string): Findings {
    if (this.#last?.search === search) return this.#last
    const { rewrite, problem } = readQuery(search, this.#phonology)
    const words = rewrite
      ? this.#words.filter((_, at) => occurrencesOf(rewrite, this.#phones[at]!).length > 0)
      : []
    return (this.#last = { search, words, problem })
  }
}
