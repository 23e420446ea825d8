// What in a word is probably not its root, judged from its own language alone.

interface Spelling {
  items: readonly { language: number; concept: number }[]
  starts: Int32Array
  symbol: Uint16Array
}

const longestAffix = 5
/** So many words must share an edge before it is half believed to foretell the next sound. */
const doubt = 4
const affixDiscount = 0.7
/** Roots tend to come first, and ends wear off. */
const fading = 0.1
const copyWeight = 0.2

/** The start and length of the longest stretch that is said twice in a row, if it has three sounds or more. */
export function reduplicant(word: ArrayLike<number>): [start: number, length: number] | null {
  for (let length = word.length >> 1; length >= 3; length--) {
    for (let at = 0, run = 0; at + length < word.length; at++) {
      run = word[at] === word[at + length] ? run + 1 : 0
      if (run === length) return [at + 1 - length, length]
    }
  }
  return null
}

/**
 * For each sound, how well the start of its word (`step` 1) or the end (-1) foretells it in the words of other
 * concepts. The r of Italian -are is all but certain, and so says nothing of cognacy (compare Dellert 2018).
 */
function predictability({ items, starts, symbol }: Spelling, step: 1 | -1): Float32Array {
  const edges = new Map<number, number>()
  const counts: number[] = []
  const lastConcept: number[] = []
  const nodes = new Int32Array(symbol.length).fill(-1)
  const roots = new Int32Array(items.length)
  function visit(key: number, concept: number): number {
    let node = edges.get(key)
    if (node === undefined) edges.set(key, (node = counts.push(0) - 1))
    if (lastConcept[node] !== concept) counts[node]!++
    lastConcept[node] = concept
    return node
  }
  const edgeOf = (item: number): number => (step > 0 ? starts[item]! : starts[item + 1]! - 1)
  const reach = (item: number): number => Math.min(longestAffix, starts[item + 1]! - starts[item]!)
  items.forEach(({ language, concept }, item) => {
    let node = (roots[item] = visit(-1 - language, concept))
    for (let at = edgeOf(item), left = reach(item); left > 0; left--, at += step)
      node = nodes[at] = visit(node * 512 + symbol[at]!, concept)
  })
  const found = new Float32Array(symbol.length)
  roots.forEach((node, item) => {
    for (let at = edgeOf(item), left = reach(item); left > 0; left--, at += step) {
      found[at] = (counts[nodes[at]!]! - 1) / (counts[node]! - 1 + doubt)
      node = nodes[at]!
    }
  })
  return found
}

/** How much each sound counts in a comparison, from 0 to 1. Morphemes have no affixes. */
export function rootWeights(spelling: Spelling, hasAffixes: boolean): Float32Array {
  const { items, starts, symbol } = spelling
  const weight = new Float32Array(symbol.length).fill(1)
  if (hasAffixes) {
    const backward = predictability(spelling, -1)
    predictability(spelling, 1).forEach(
      (share, at) => (weight[at]! -= affixDiscount * Math.max(share, backward[at]!)),
    )
  }
  for (let item = 0; item < items.length; item++) {
    const [first, end] = [starts[item]!, starts[item + 1]!]
    for (let at = first; hasAffixes && at < end; at++) weight[at]! /= 1 + fading * (at - first)
    const copy = reduplicant(symbol.subarray(first, end))
    if (copy) weight.fill(copyWeight, first + copy[0] + copy[1], first + copy[0] + 2 * copy[1])
  }
  return weight
}
