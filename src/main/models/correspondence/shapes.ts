import { wordEnd, wordStart, type OpenAlphabet, type Spelling } from './alphabet.ts'

/** How often things were seen together, against how often chance would have it. */
class Association {
  private readonly rows = new Map<
    number,
    { total: number; counts: Map<number, number>; avoidances: number[] }
  >()
  private readonly overall = new Map<number, number>()
  private total = 0

  add(context: number, item: number): void {
    if (!this.rows.has(context)) this.rows.set(context, { total: 0, counts: new Map(), avoidances: [] })
    const row = this.rows.get(context)!
    row.total++
    row.counts.set(item, (row.counts.get(item) ?? 0) + 1)
    this.total++
    this.overall.set(item, (this.overall.get(item) ?? 0) + 1)
  }

  /** The log of the ratio where that is below 1, and else 0. It is 0 too where little was seen or expected. */
  avoidance(context: number, item: number): number {
    const row = this.rows.get(context)
    if (!row) return 0
    const known = row.avoidances[item]
    if (known !== undefined) return known
    const expected = (row.total * (this.overall.get(item) ?? 0)) / this.total
    return (row.avoidances[item] = Math.min(0, Math.log(((row.counts.get(item) ?? 0) + 1) / (expected + 1))))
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
    for (const word of words) {
      for (let place = 0, run = 0; place <= word.length; place++) {
        const segment = word[place] ?? wordEnd
        this.neighbours.add(place > 0 ? word[place - 1]! : wordStart, segment)
        this.runs.add(run, alphabet.kinds[segment]!)
        run = runWith(run, alphabet.kinds[segment]!)
      }
    }
    const without = words.filter((word) => !word.some((segment) => alphabet.isVowel(segment))).length
    this.vowelless = Math.log((without + 0.01) / (words.length + 0.01))
  }

  /** Below 0 as far as the language avoids what the word has. */
  fit(word: Spelling): number {
    const { alphabet, neighbours, runs } = this
    let [total, hasVowel] = [0, false]
    for (let place = 0, last = wordStart, run = 0; place <= word.length; place++) {
      const segment = place < word.length ? word[place]! : wordEnd
      const kind = alphabet.kinds[segment]!
      total += neighbours.avoidance(last, segment) + runs.avoidance(run, kind)
      hasVowel ||= alphabet.isVowel(segment)
      last = segment
      run = runWith(run, kind)
    }
    return total + (hasVowel ? 0 : this.vowelless)
  }
}

/** The last three kinds, as one number. */
function runWith(run: number, kind: number): number {
  return ((run << 8) | kind) & 0xffffff
}
