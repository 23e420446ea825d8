import type { Evidence } from '../lexicon/cognates.ts'

/** This many sets are picked one by one; by then the order of the rest matters little. */
const picks = 100
const contenders = 1000

/**
 * Orders sets by how much a protoform for each would teach. A reflex's sound is worth more the more often it occurs
 * in the sets still to do, and the less often in those that have a protoform or come earlier in the order.
 */
export function mostInformativeFirst<Item extends Evidence>(
  waiting: readonly Item[],
  known: readonly Evidence[],
): Item[] {
  const sounds = new Map<string, { waiting: number; known: number }>()
  const soundsOf = ({ reflexes }: Evidence): { waiting: number; known: number }[] =>
    [
      ...new Set(
        reflexes.flatMap(({ language, segments }) => segments.map((segment) => `${language} ${segment}`)),
      ),
    ].map((key) => sounds.get(key) ?? sounds.set(key, { waiting: 0, known: 0 }).get(key)!)
  for (const set of known) for (const sound of soundsOf(set)) sound.known++
  const entries = waiting.map((set) => ({ set, sounds: soundsOf(set), worth: 0 }))
  for (const entry of entries) for (const sound of entry.sounds) sound.waiting++

  const rank = (some: typeof entries): typeof entries => {
    for (const entry of some) {
      entry.worth = entry.sounds.reduce(
        (total, sound) => total + Math.log(sound.waiting) / (1 + sound.known),
        0,
      )
    }
    return some.sort((one, other) => other.worth - one.worth)
  }
  const rest = rank(entries).splice(contenders)
  const picked: typeof entries = []
  while (picked.length < picks && entries.length > 0) {
    const [best] = rank(entries).splice(0, 1) as [(typeof entries)[number]]
    for (const sound of best.sounds) sound.known++
    picked.push(best)
  }
  return [...picked, ...rank([...entries, ...rest])].map(({ set }) => set)
}
