import { sourceSize, targetSize, type Example } from './examples.ts'

/** Examples that lie side by side in a batch. */
export type Row = readonly Example[]

/** A row has about this many places, for sources and targets together, unless an example needs more. */
const rowSize = 60

/**
 * Packs examples into rows, the longest first, so that little is spent on padding (Krell et al. 2021). A row keeps
 * taking the example that best matches its free places (the dot-product rule of Panigrahy et al. 2011).
 * The time taken grows with the square of the number of examples.
 */
export function pack(examples: readonly Example[]): Row[] {
  const waiting = examples.map((example) => ({
    example,
    source: sourceSize(example.source),
    target: targetSize(example.targets),
  }))
  const mean = (side: 'source' | 'target'): number =>
    waiting.reduce((total, each) => total + each[side], 0) / waiting.length
  const [meanSource, meanTarget] = [mean('source'), mean('target')]

  const rows: Row[] = []
  while (waiting.length > 0) {
    const row: Example[] = []
    const perRow = waiting.reduce(
      (most, { source, target }) => Math.max(most, source / meanSource, target / meanTarget),
      rowSize / (meanSource + meanTarget),
    )
    let [sourceRoom, targetRoom] = [Math.ceil(perRow * meanSource), Math.ceil(perRow * meanTarget)]
    for (;;) {
      let [best, bestMatch] = [-1, -1]
      waiting.forEach(({ source, target }, index) => {
        const match = (source * sourceRoom) / meanSource ** 2 + (target * targetRoom) / meanTarget ** 2
        if (source <= sourceRoom && target <= targetRoom && match > bestMatch)
          [best, bestMatch] = [index, match]
      })
      const [chosen] = best < 0 ? [] : waiting.splice(best, 1)
      if (!chosen) break
      row.push(chosen.example)
      sourceRoom -= chosen.source
      targetRoom -= chosen.target
    }
    rows.push(row)
  }
  return rows
}
