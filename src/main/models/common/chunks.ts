/** Cuts a list into runs whose costs add up to at most `budget`. An item that costs more stands alone. */
export function chunksWithin<Item>(
  items: readonly Item[],
  budget: number,
  cost: (item: Item) => number,
): Item[][] {
  const chunks: Item[][] = []
  let spent = Infinity
  for (const item of items) {
    spent += cost(item)
    if (spent > budget) {
      chunks.push([])
      spent = cost(item)
    }
    chunks.at(-1)?.push(item)
  }
  return chunks
}

/** Cuts a list into `count` runs, whose lengths differ by one at most. */
export function evenChunks<Item>(items: readonly Item[], count: number): Item[][] {
  const edge = (chunk: number): number => Math.floor((chunk * items.length) / count)
  return Array.from({ length: count }, (_, chunk) => items.slice(edge(chunk), edge(chunk + 1)))
}
