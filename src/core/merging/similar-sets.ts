/** A set, by what it can be recognised by. */
export interface SetContent {
  id: number
  code: unknown
  gloss: unknown
  /** Each names a language and a text. */
  words: ReadonlySet<string>
}

/**
 * The pairs of sets that have one gloss, or none, and most of their words in common, the closest first. A set may be in
 * several. Whoever takes them in this order ends with the same pairs, whichever list is `mine`.
 */
export function similarSets(
  mine: readonly SetContent[],
  theirs: readonly SetContent[],
): [mine: number, theirs: number][] {
  const keysOf = ({ gloss, words }: SetContent): string[] => [...words].map((word) => `${gloss}\n${word}`)
  const holders = Map.groupBy(
    mine.flatMap((set) => keysOf(set).map((key) => ({ key, set }))),
    ({ key }) => key,
  )
  const pairs = theirs.flatMap((other) => {
    const hits = keysOf(other).flatMap((key) => holders.get(key) ?? [])
    return [...Map.groupBy(hits, ({ set }) => set)].map(([own, { length }]) => ({
      ids: [own.id, other.id] as [number, number],
      share: length / Math.max(own.words.size, other.words.size),
      sameCode: Number(own.code === other.code),
    }))
  })
  return pairs
    .filter(({ share }) => share > 0.5)
    .sort(
      (one, other) =>
        other.share - one.share ||
        other.sameCode - one.sameCode ||
        one.ids[0] - other.ids[0] ||
        one.ids[1] - other.ids[1],
    )
    .map(({ ids }) => ids)
}
