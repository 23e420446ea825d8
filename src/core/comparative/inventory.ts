// The sounds that the proto-language may have had, how likely each is, and how the linguist writes them.
import type { Word } from '../lexicon/cognates.ts'
import { tally } from '../correspondences/tally.ts'
import type { Constants } from './constants.ts'
import type { Family, Phone } from './family.ts'
import { consonant, isLeap, type Sound, tone, vowel, withMarks } from './sounds.ts'
import type { ToneCategory } from './tones.ts'

/** Of the daughters' sounds, so many of each kind are considered, the commonest first. */
const mostSounds = 120

const midVowels = new Map([
  ['i', 'e'],
  ['u', 'o'],
])

export class Inventory {
  /** The consonants, then the vowels, then the tones. */
  readonly sounds: Sound[]
  /** Where each kind begins, and where the last ends. */
  readonly starts: number[]
  readonly #numbers: Map<Sound, number>
  readonly #family: Family
  readonly #given: Constants
  readonly #attested = new Map<Sound, { count: number; languages: number }>()
  readonly #known = new Map<Sound, number>()
  readonly #leaps = new Map<string, Uint8Array>()
  readonly #knownOfKind = [0, 0, 0]
  readonly #spellings = new Map<string, string>()

  /** `known` has every segment of the known protoforms, and `postulated` those of the postulates. */
  constructor(
    family: Family,
    tones: readonly ToneCategory[],
    known: Word,
    postulated: Word,
    given: Constants,
  ) {
    this.#family = family
    this.#given = given
    for (const { sound, count } of family.phones) {
      if (!sound || sound.kind === tone || count === 0) continue
      const seen = this.#attested.get(sound) ?? { count: 0, languages: 0 }
      this.#attested.set(sound, { count: seen.count + count, languages: seen.languages + 1 })
    }
    const hasTones = known.some((segment) => family.sound(segment).kind === tone)
    for (const { name, size } of tones)
      this.#attested.set(family.sound(name), {
        count: hasTones ? 1 : size,
        languages: family.languages.length,
      })
    for (const [segment, count] of tally([...known, ...postulated])) {
      const { plain, marked } = family.read(segment)
      const sound = family.sound(plain)
      this.#known.set(sound, (this.#known.get(sound) ?? 0) + count)
      if (!this.#spellings.has(`${marked} ${plain}`)) this.#spellings.set(`${marked} ${plain}`, segment)
    }
    for (const segment of known) this.#knownOfKind[family.sound(family.read(segment).plain).kind]!++
    const common = [...this.#attested]
      .sort(([one, first], [other, second]) => second.count - first.count || (one.text < other.text ? -1 : 1))
      .map(([sound]) => sound)
    const byKind = [consonant, vowel, tone].map((kind) => {
      const ofKind = (sound: Sound): boolean => sound.kind === kind
      return [
        ...new Set([...common.filter(ofKind).slice(0, mostSounds), ...this.#known.keys().filter(ofKind)]),
      ]
    })
    this.sounds = byKind.flat()
    this.starts = [0, 1, 2, 3].map((kind) => byKind.slice(0, kind).flat().length)
    this.#numbers = new Map(this.sounds.map((sound, number) => [sound, number]))
  }

  /** -1 for a sound that is not considered. */
  numberOf(sound: Sound): number {
    return this.#numbers.get(sound) ?? -1
  }

  /**
   * For reflexes that differ, the consonants that none of them keeps and that one could not naturally come from. Those
   * of known protoforms are not among them.
   */
  leapsTo(phones: readonly Phone[]): Uint8Array | undefined {
    const reflexes = [...new Set(phones.flatMap(({ sound }) => (sound?.kind === consonant ? sound : [])))]
    if (reflexes.length < 2) return undefined
    const key = reflexes.map(({ text }) => text).join(' ')
    if (!this.#leaps.has(key)) {
      const leaps = Uint8Array.from(this.sounds.slice(0, this.starts[vowel]), (sound) =>
        Number(
          !this.#known.has(sound) && !reflexes.includes(sound) && reflexes.some((to) => isLeap(sound, to)),
        ),
      )
      this.#leaps.set(key, leaps)
    }
    return this.#leaps.get(key)
  }

  spell(sound: number, marked: number): string {
    const { text } = this.sounds[sound]!
    const key = `${marked} ${text}`
    return this.#spellings.get(key) ?? this.#family.spellings.get(key) ?? withMarks(text, marked)
  }

  /**
   * The chance of each sound among those of its kind, given how often each was reconstructed. Proto-sounds are
   * ordinary sounds, unless most daughters have the rare one, or the linguist has it.
   */
  chances(reconstructed: Float64Array | null): Float64Array {
    const given = this.#given
    const languages = this.#family.languages.length
    const chances = new Float64Array(this.sounds.length)
    for (const kind of [consonant, vowel, tone]) {
      const sounds = this.sounds.slice(this.starts[kind], this.starts[kind + 1])
      const counts = sounds.map((sound, at) =>
        reconstructed
          ? reconstructed[this.starts[kind]! + at]! + 0.5
          : (this.#attested.get(sound)?.count ?? 0) + 1,
      )
      const shares = normalised(
        sounds.map((sound, at) => {
          const having = this.#attested.get(sound)?.languages ?? 0
          const below =
            kind === vowel ? counts[sounds.findIndex(({ text }) => text === midVowels.get(sound.text))] : 0
          const seen = Math.max(counts[at]!, given.corners * (below ?? 0))
          if (kind === tone) return seen
          const spread = this.#known.has(sound) ? 0.9 : 0.9 * (having / languages) ** given.exemption
          const power = kind === vowel ? given.commonVowel : given.commonConsonant
          const growth = reconstructed ? 1 : kind === vowel ? given.vowelFrequency : given.frequency
          return seen ** growth * Math.max(sound.commonness, spread) ** power
        }),
      )
      const all = this.#knownOfKind[kind]!
      const weighed = sounds.map((sound, at) => {
        const known = this.#known.get(sound)
        if (known) return reconstructed ? shares[at]! : Math.max(shares[at]!, known / (all + 20))
        // The commoner a sound would be, the more it tells that the known protoforms do without it.
        return shares[at]! / (1 + all * Math.max(shares[at]!, 1 / sounds.length)) ** given.novelty
      })
      chances.set(normalised(weighed), this.starts[kind])
    }
    return chances
  }
}

function normalised(numbers: readonly number[]): number[] {
  const total = numbers.reduce((sum, number) => sum + number, 0)
  return numbers.map((number) => number / total)
}
