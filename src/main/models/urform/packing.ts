import { sourceSize, targetSize, type Example } from './examples.ts'

/** Examples that lie side by side in a batch. */
export type Row = readonly Example[]

/** A row has about this many places, for sources and targets together, unless an example needs more. */
const rowSize = 60

/**
 * Packs examples into rows, the longest first, so that little is spent on padding (Krell et al. 2021). A row keeps
 * taking the example that best matches its free places (the dot-product rule of Panigrahy et al. 2011).
 */
export function pack(examples: readonly Example[]): Row[] {
  const sized = examples.map((example) => ({
    example,
    source: sourceSize(example.source),
    target: targetSize(example.targets),
  }))
  const mean = (side: 'source' | 'target'): number =>
    sized.reduce((total, each) => total + each[side], 0) / sized.length
  const [meanSource, meanTarget] = [mean('source'), mean('target')]
  // Examples of one size queue together, so the search is over the sizes.
  const queues = [...Map.groupBy(sized, ({ source, target }) => `${source} ${target}`).values()]

  const rows: Row[] = []
  while (queues.length > 0) {
    const row: Example[] = []
    let perRow = rowSize / (meanSource + meanTarget)
    for (const queue of queues)
      perRow = Math.max(perRow, queue[0]!.source / meanSource, queue[0]!.target / meanTarget)
    let [sourceRoom, targetRoom] = [Math.ceil(perRow * meanSource), Math.ceil(perRow * meanTarget)]
    for (;;) {
      const [perSource, perTarget] = [sourceRoom / meanSource ** 2, targetRoom / meanTarget ** 2]
      let [best, bestMatch] = [-1, -1]
      for (let index = 0; index < queues.length; index++) {
        const { source, target } = queues[index]![0]!
        const match = source * perSource + target * perTarget
        if (source > sourceRoom || target > targetRoom || match <= bestMatch) continue
        best = index
        bestMatch = match
      }
      const chosen = queues[best]?.shift()
      if (!chosen) break
      if (queues[best]!.length === 0) queues.splice(best, 1)
      row.push(chosen.example)
      sourceRoom -= chosen.source
      targetRoom -= chosen.target
    }
    rows.push(row)
  }
  return rows
}
