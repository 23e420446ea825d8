import { pairOf, wordEnd, wordStart, type OpenAlphabet, type Spelling } from './alphabet.ts'

/** How often things were seen together, against how often chance would have it. */
class Association {
  private readonly rows = new Map<number, { total: number; counts: Map<number, number> }>()
  private readonly overall = new Map<number, number>()
  private total = 0

  add(context: number, item: number): void {
    if (!this.rows.has(context)) this.rows.set(context, { total: 0, counts: new Map() })
    const row = this.rows.get(context)!
    row.total++
    row.counts.set(item, (row.counts.get(item) ?? 0) + 1)
    this.total++
    this.overall.set(item, (this.overall.get(item) ?? 0) + 1)
  }

  /** The log of the ratio, which is 0 where little was seen or expected. */
  of(context: number, item: number): number {
    const row = this.rows.get(context)
    if (!row) return 0
    const expected = (row.total * (this.overall.get(item) ?? 0)) / this.total
    return Math.log(((row.counts.get(item) ?? 0) + 1) / (expected + 1))
  }
}

/** The phonotactics of a language: which segments follow each other, and which runs of consonants and vowels occur. */
export class Shapes {
  private readonly alphabet: OpenAlphabet
  private readonly neighbours = new Association()
  private readonly runs = new Association()
  /** The log of the share of words that have no vowel, taken as if there were at least one. */
  private readonly vowelless: number

  constructor(words: readonly Spelling[], alphabet: OpenAlphabet) {
    this.alphabet = alphabet
    for (const word of words) this.walk(word, (table, context, item) => table.add(context, item))
    const without = words.filter((word) => !this.hasVowel(word)).length
    this.vowelless = Math.log((without + 0.01) / (words.length + 0.01))
  }

  /** Below 0 as far as the language avoids what the word has. */
  fit(word: Spelling): number {
    let total = 0
    this.walk(word, (table, context, item) => (total += Math.min(0, table.of(context, item))))
    return total + (this.hasVowel(word) ? 0 : this.vowelless)
  }

  private hasVowel(word: Spelling): boolean {
    return word.some((segment) => this.alphabet.isVowel(segment))
  }

  private walk(word: Spelling, visit: (table: Association, context: number, item: number) => void): void {
    const { kinds } = this.alphabet
    const kindAt = (place: number): number => kinds[word[place] ?? wordStart]!
    for (let place = 0; place <= word.length; place++) {
      const segment = word[place] ?? wordEnd
      visit(this.neighbours, word[place - 1] ?? wordStart, segment)
      visit(
        this.runs,
        pairOf(kindAt(place - 1), kindAt(place - 2) + 256 * kindAt(place - 3)),
        kinds[segment]!,
      )
    }
  }
}
