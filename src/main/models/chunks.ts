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
