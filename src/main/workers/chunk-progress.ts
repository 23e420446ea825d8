/** A chunk that is under way counts for no more than this share of itself. */
const mostUnderWay = 0.9

/**
 * How much of some work is done, when workers say so only at the end of each chunk. When the first of eight ends, the
 * others are nearly through too, so each counts by the time that it has had beside the one that ended.
 */
export class ChunkProgress {
  readonly #total: number
  readonly #now: () => number
  readonly #underWay = new Map<number, { size: number; start: number }>()
  #done = 0
  #reached = 0

  constructor(total: number, now: () => number = () => performance.now()) {
    this.#total = total
    this.#now = now
  }

  begin(chunk: number, size: number): void {
    this.#underWay.set(chunk, { size, start: this.#now() })
  }

  /** Answers with the share of all work that is done, which never falls. */
  end(chunk: number): number {
    const [now, ended] = [this.#now(), this.#underWay.get(chunk)!]
    this.#underWay.delete(chunk)
    this.#done += ended.size
    const pace = ended.size / (now - ended.start || Infinity)
    let reached = this.#done
    for (const { size, start } of this.#underWay.values())
      reached += Math.min(mostUnderWay * size, pace * (now - start))
    this.#reached = Math.max(this.#reached, reached)
    return this.#reached / this.#total
  }
}
