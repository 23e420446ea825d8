import type { Sounds } from './sites.ts'

/** One disagreement outweighs this many agreements, so a near miss differs in at most a quarter of the languages. */
export const nearMiss = 3
/** No disagreement is allowed: the two are compatible in the sense of List (2019). */
export const strictly = 1e6

/** Agreements less `penalty` for each disagreement, over the languages that both have. Below 0 they do not match. */
export function fitOf(left: Sounds, right: Sounds, penalty: number): number {
  let fit = 0
  for (let language = 0; language < left.length; language++) {
    const [one, other] = [left[language], right[language]]
    if (one !== null && other !== null) fit += one === other ? 1 : -penalty
  }
  return fit
}

export interface Weighted {
  sounds: Sounds
  /** Its number of sites, which settles ties. */
  weight: number
}

/** Finds the entry that best matches some sounds. Only entries that share a sound, and not just gaps, are tried. */
export class SoundsIndex<Entry extends Weighted> {
  readonly entries: Entry[] = []
  readonly #postings: Map<string, number[]>[] = []
  readonly #positions = new Map<Entry, number>()
  readonly #shared: number[] = []

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.add(entry)
  }

  add(entry: Entry): Entry {
    this.#positions.set(entry, this.entries.length)
    this.entries.push(entry)
    this.#shared.push(0)
    entry.sounds.forEach((sound, language) => this.#post(entry, language, sound))
    return entry
  }

  /** Gives an entry the reflexes of those languages that it lacks. */
  fill(entry: Entry, sounds: Sounds): void {
    entry.sounds = entry.sounds.map((sound, language) => {
      if (sound !== null) return sound
      this.#post(entry, language, sounds[language]!)
      return sounds[language]!
    })
  }

  has(language: number, sound: string): boolean {
    return this.#postings[language]?.has(sound) ?? false
  }

  best(sounds: Sounds, penalty: number, admits: (entry: Entry) => boolean = () => true): Entry | undefined {
    const shared = this.#shared
    const touched: number[] = []
    let gaps = 0
    let most = 0
    sounds.forEach((sound, language) => {
      if (sound === '') gaps++
      for (const position of (sound && this.#postings[language]?.get(sound)) || []) {
        if (shared[position]!++ === 0) touched.push(position)
        most = Math.max(most, shared[position]!)
      }
    })
    let best: Entry | undefined
    let bestFit = 0
    const consider = (position: number): void => {
      const entry = this.entries[position]!
      const fit = fitOf(sounds, entry.sounds, penalty)
      if (fit < bestFit || (best && fit === bestFit && entry.weight <= best.weight) || !admits(entry)) return
      ;[best, bestFit] = [entry, fit]
    }
    // Those that share most come first, because a good fit rules out most of the rest unseen.
    for (const position of touched) if (shared[position] === most) consider(position)
    for (const position of touched) {
      if (shared[position]! < most && shared[position]! + gaps >= bestFit) consider(position)
      shared[position] = 0
    }
    return best
  }

  #post(entry: Entry, language: number, sound: string | null): void {
    if (!sound) return
    const postings = (this.#postings[language] ??= new Map())
    if (!postings.has(sound)) postings.set(sound, [])
    postings.get(sound)!.push(this.#positions.get(entry)!)
  }
}
