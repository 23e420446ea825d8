import type { Word } from './cognates.ts'
import { Random } from './random.ts'

interface Entry {
  gloss: string
  protoform: Word | null
}

/**
 * Deals sets into parts of about the given shares, keeping their order within each part.
 * Sets with the same gloss and protoform stem from one etymon, and always share a part.
 */
export function deal<Item extends Entry>(
  sets: readonly Item[],
  shares: readonly number[],
  seed: number,
): Item[][] {
  const etyma = Map.groupBy(sets, (set) =>
    set.gloss !== '' && set.protoform ? JSON.stringify([set.gloss, set.protoform]) : set,
  )
  const total = shares.reduce((sum, share) => sum + share, 0)
  const partOf = new Map<Item, number>()
  let part = 0
  let boundary = shares[0] ?? 0
  for (const etymon of new Random(seed).shuffled([...etyma.values()])) {
    while (part < shares.length - 1 && partOf.size >= Math.round((boundary / total) * sets.length)) {
      boundary += shares[++part] ?? 0
    }
    for (const set of etymon) partOf.set(set, part)
  }
  return shares.map((_, index) => sets.filter((set) => partOf.get(set) === index))
}
