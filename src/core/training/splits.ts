import type { CognateSet } from '../lexicon/cognates.ts'
import { Random } from '../math/random.ts'

interface Entry extends CognateSet {
  gloss: string
}

/** Deals sets into parts of about the given shares, keeping their order within each part. An etymon's sets share a part. */
export function deal<Item extends Entry>(
  sets: readonly Item[],
  shares: readonly number[],
  seed: number,
): Item[][] {
  const total = shares.reduce((sum, share) => sum + share, 0)
  const partOf = new Map<Item, number>()
  let part = 0
  let boundary = shares[0] ?? 0
  for (const etymon of new Random(seed).shuffled(etymaOf(sets))) {
    while (part < shares.length - 1 && partOf.size >= Math.round((boundary / total) * sets.length)) {
      boundary += shares[++part] ?? 0
    }
    for (const set of etymon) partOf.set(set, part)
  }
  return shares.map((_, index) => sets.filter((set) => partOf.get(set) === index))
}

/**
 * Groups the sets that would give each other's answer away: those with one protoform that also have the same gloss or
 * the same reflexes. Where a gloss is missing and cannot tell homophones apart, one reflex in common is enough.
 */
export function etymaOf<Item extends Entry>(sets: readonly Item[]): Item[][] {
  const parents = new Map<Item, Item>()
  const rootOf = (set: Item): Item => {
    while (parents.has(set)) set = parents.get(set)!
    return set
  }
  for (const homophones of Map.groupBy(sets, (set) => set.protoform?.join(' ') ?? set).values()) {
    const lacksGloss = homophones.some(({ gloss }) => gloss === '')
    const firstWith = new Map<string, Item>()
    for (const set of homophones) {
      const forms = set.reflexes.map(({ language, segments }) => `${language} ${segments.join(' ')}`)
      const keys = [
        ...(lacksGloss ? forms : [forms.sort().join('\n')]),
        ...(set.gloss ? [`‘${set.gloss}`] : []),
      ]
      for (const key of keys) {
        const [earlier, own] = [rootOf(firstWith.get(key) ?? set), rootOf(set)]
        if (earlier !== own) parents.set(own, earlier)
        firstWith.set(key, earlier)
      }
    }
  }
  return [...Map.groupBy(sets, rootOf).values()]
}
