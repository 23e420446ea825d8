import { soundClass } from '../phonology/sound-classes.ts'
import { tiers } from './marks.ts'
import { isSound, type Phone } from './phonology.ts'

export interface Syllables {
  /** The places at which a syllable begins or ends. */
  edges: ReadonlySet<number>
  /** For each segment, whether it lies in a stressed syllable. */
  stressed: readonly boolean[]
}

const isMargin = (phone?: Phone): boolean => !!phone && isSound(phone) && !phone.tier && !phone.isNucleus
const hasStressMark = ({ tier, carried }: Phone): boolean => ((tier | carried) & tiers.stress) !== 0
const hasAcute = ({ carried, key }: Phone): boolean =>
  (carried & tiers.accent) !== 0 && key.includes('\u0301')

/** The edges that the word itself shows: by its ends, breaks, dots, stress marks and tones. */
function markedEdges(word: readonly Phone[]): Set<number> {
  const edges = new Set([0, word.length])
  const lastNucleus = word.findLastIndex(({ isNucleus }) => isNucleus)
  word.forEach((phone, place) => {
    if (phone.kind === 'break' || phone.tier === tiers.syllable) edges.add(place).add(place + 1)
    if (phone.tier === tiers.tone && place < lastNucleus) edges.add(place + 1)
    // Some write the stress mark after the onset, right before the vowel.
    const followsOnset = isMargin(word[place - 1]) && (phone.isNucleus || word[place + 1]?.isNucleus)
    if (hasStressMark(phone) && !followsOnset) edges.add(place)
  })
  return edges
}

function isOnset(first: Phone, second: Phone): boolean {
  if (second.kind === 'glide') return first.kind !== 'glide'
  return (
    /stop|labial fricative/.test(soundClass(first.segment)) &&
    /rhotic|lateral/.test(soundClass(second.segment))
  )
}

/**
 * Where no mark parts two vowels, the second takes the last consonant as its onset, or the last two if they are
 * like `pr` or `nj`. Vowels side by side are one syllable only in a word that marks its syllables by dots or tones.
 */
export function syllablesOf(word: readonly Phone[]): Syllables {
  const edges = markedEdges(word)
  const marksSyllables = word.some(({ tier }) => tier & (tiers.syllable | tiers.tone))
  let margin: number[] | null = null
  word.forEach((phone, place) => {
    if (edges.has(place)) margin = null
    if (isMargin(phone)) margin?.push(place)
    if (!phone.isNucleus) return
    const [last, previous] = margin?.toReversed() ?? []
    if (last !== undefined)
      edges.add(previous !== undefined && isOnset(word[previous]!, word[last]!) ? previous : last)
    else if (margin && !marksSyllables) edges.add(place)
    margin = []
  })
  const showsStress = word.some(hasStressMark) ? hasStressMark : hasAcute
  const stressed = [...edges]
    .sort((left, right) => left - right)
    .flatMap((start, index, starts) => {
      const syllable = word.slice(start, starts[index + 1])
      return Array<boolean>(syllable.length).fill(syllable.some(showsStress))
    })
  return { edges, stressed }
}

/** The parts of a syllable that may condition a change anywhere in it. */
export const slots = ['initial', 'coda', 'tone'] as const
export type Slot = (typeof slots)[number]

/**
 * The places of the consonants before and after the vowels of a segment's syllable, and of its tone. Where the tone is
 * no segment, the vowel that carries it stands for it. A syllable without a vowel is all initial.
 */
export function syllableAt(word: readonly Phone[], { edges }: Syllables, at: number): Record<Slot, number[]> {
  let [start, end] = [at, at + 1]
  while (start > 0 && !edges.has(start)) start--
  while (end < word.length && !edges.has(end)) end++
  const places = [...word.keys()].slice(start, end)
  const where = (fits: (phone: Phone, place: number) => boolean): number[] =>
    places.filter((place) => fits(word[place]!, place))
  const nuclei = where(({ isNucleus }) => isNucleus)
  const tone = where(({ tier }) => tier === tiers.tone)
  return {
    initial: where((phone, place) => isMargin(phone) && place < (nuclei[0] ?? end)),
    coda: where((phone, place) => isMargin(phone) && place > (nuclei.at(-1) ?? end)),
    tone: tone.length > 0 ? tone : where(({ carried }) => (carried & (tiers.tone | tiers.accent)) !== 0),
  }
}
