/**
 * What a language shows of an innovation. It is `obscured` where a later change may have overlaid it, and `unknown`
 * where the data are too few. Neither counts for or against anything.
 */
export type State = 'shared' | 'absent' | 'obscured' | 'unknown'

export interface Observation {
  state: State
  /** What the language has in its place: a sound, `∅` or a word. Empty if that is not known. */
  reflex: string
  /** The sets that show this. */
  sets: number[]
}

/** How often a kind of change comes about in the languages of the world. */
export type Frequency = 'slight' | 'common' | 'ordinary' | 'rare'

export interface Innovation {
  kind: 'change' | 'merger' | 'split' | 'sporadic' | 'law' | 'word'
  /** In the field's notation. */
  label: string
  /** The name of the process, such as `lenition`. */
  process: string
  frequency: Frequency
  /** The proto-sounds that it befell. */
  sounds: string[]
  /** One for each language. */
  observations: Observation[]
}

export const weights: Readonly<Record<Frequency, number>> = { slight: 0.25, common: 1, ordinary: 2, rare: 4 }

export const unobserved: Observation = { state: 'unknown', reflex: '', sets: [] }

type Observed = Pick<Innovation, 'observations'>

export function sharersOf({ observations }: Observed): number[] {
  return observations.flatMap(({ state }, language) => (state === 'shared' ? language : []))
}

/** Whether two innovations can be one: some language has both, and none has one and lacks the other. */
export function coincide(left: Observed, right: Observed): boolean {
  const pairs = left.observations.map(
    ({ state }, language) => `${state} ${right.observations[language]!.state}`,
  )
  return (
    pairs.includes('shared shared') && !pairs.includes('shared absent') && !pairs.includes('absent shared')
  )
}

/** Gathers the items that coincide with all others of their pool, and that `belongs` lets in. */
export function pooled<Item extends Observed>(
  items: readonly Item[],
  belongs: (item: Item, pool: readonly Item[]) => boolean,
): Item[][] {
  const pools: Item[][] = []
  for (const item of items.toSorted((left, right) => sharersOf(right).length - sharersOf(left).length)) {
    const pool = pools.find((each) => belongs(item, each) && each.every((other) => coincide(item, other)))
    if (pool) pool.push(item)
    else pools.push([item])
  }
  return pools.map((pool) => items.filter((item) => pool.includes(item)))
}

/** What each language shows of several innovations that coincide. */
export function jointObservations(pool: readonly Observed[]): Observation[] {
  return pool[0]!.observations.map((_, language) => {
    const all = pool.map(({ observations }) => observations[language]!)
    const state = (['shared', 'absent', 'obscured'] as const).find((one) =>
      all.some((each) => each.state === one),
    )
    const telling = all.filter((each) => each.state === state)
    return state
      ? {
          state,
          reflex: [...new Set(telling.flatMap(({ reflex }) => reflex.split(', ')))]
            .filter(Boolean)
            .join(', '),
          sets: [...new Set(telling.flatMap(({ sets }) => sets))],
        }
      : unobserved
  })
}
