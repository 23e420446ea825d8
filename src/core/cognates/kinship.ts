// Which languages may be taken as related: by the likeness of their words, or because the linguist says so.
import { type Corpus, pairOf } from './corpus.ts'
import type { Decisions } from './decisions.ts'
import { type Likeness, stocksOf } from './likeness.ts'
import type { Summary, Wordlist } from './wordlist.ts'

/** So many confirmed cognates show two languages to be related, whatever the test says. */
const fewestCognates = 3

/** The pairs of languages that are in one subgroup of the tree. To be under its root says nothing. */
function* inOneSubgroup({ languages }: Corpus, parents: Wordlist['parents']): Iterable<[number, number]> {
  const firstIn = new Map<number, number>()
  for (const [at, id] of languages.entries()) {
    const seen = new Set<number>()
    for (
      let node = parents[id];
      node !== undefined && node in parents && !seen.has(node);
      node = parents[node]
    ) {
      seen.add(node)
      yield [at, firstIn.get(node) ?? firstIn.set(node, at).get(node)!]
    }
  }
}

function* withCognates(
  { concepts, items, languages }: Corpus,
  { outcomes }: Decisions,
): Iterable<[number, number]> {
  const counts = new Int32Array(languages.length ** 2)
  for (const concept of concepts) {
    for (let other = 1; other < concept.size; other++) {
      for (let one = 0; one < other; one++) {
        if (outcomes[pairOf(concept, one, other)] !== 1) continue
        const [left, right] = [items[concept.first + one]!.language, items[concept.first + other]!.language]
        const cell = Math.min(left, right) * languages.length + Math.max(left, right)
        if (++counts[cell]! === fewestCognates) yield [left, right]
      }
    }
  }
}

/** A test of whether two languages, as the corpus numbers them, show no sign of kinship. It is null if all do. */
export function unrelatedness(
  corpus: Corpus,
  { links, isTested }: Likeness,
  decisions: Decisions,
  parents: Wordlist['parents'],
): ((one: number, other: number) => boolean) | null {
  const count = corpus.languages.length
  if (new Set(stocksOf(count, links)).size <= 1) return null
  const stocks = stocksOf(count, [
    ...links,
    ...inOneSubgroup(corpus, parents),
    ...withCognates(corpus, decisions),
  ])
  return (one, other) => stocks[one] !== stocks[other] && isTested[one * count + other] === 1
}

export function verdictOf(
  { languages }: Corpus,
  { links, isTested }: Likeness,
): Pick<Summary, 'likeness' | 'isolates'> {
  const linked = new Set(links.flat())
  const count = languages.length
  const isolates = languages.filter(
    (_, at) => !linked.has(at) && isTested.subarray(at * count, (at + 1) * count).includes(1),
  )
  return {
    likeness: links.length > 0 ? 'beyond chance' : isolates.length > 0 ? 'chance' : 'untested',
    isolates,
  }
}
