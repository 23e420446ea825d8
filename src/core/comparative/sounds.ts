// What the comparative method knows of sounds before it has seen a family.
import { kindOf } from '../phonology/ipa.ts'
import { soundOf } from '../phonology/sound-classes.ts'
import type { Constants } from './constants.ts'

/** What comes and goes with a sound's surroundings, and is therefore reconstructed apart from it. */
export const marks = [
  { signs: /[ːˑ:·]/gu, written: 'ː' },
  { signs: /\u0303/gu, written: '\u0303' },
  { signs: /[\u0320\u0331]/gu, written: '\u0320' },
  { signs: /\u0330/gu, written: '\u0330' },
  { signs: /\u0324/gu, written: '\u0324' },
] as const
export const long = 1

/** A segment without its marks, and those as bits. A doubled sound is a long one. */
export function unmarked(segment: string): { plain: string; marked: number } {
  const kind = kindOf(segment)
  if (kind === 'tone' || kind === 'other' || segment.includes(' ')) return { plain: segment, marked: 0 }
  let plain = segment.normalize('NFD')
  let marked = 0
  marks.slice(0, kind === 'consonant' ? 1 : undefined).forEach(({ signs }, bit) => {
    const without = plain.replace(signs, '')
    if (without !== plain) marked |= 1 << bit
    plain = without
  })
  const half = plain.slice(0, plain.length / 2)
  if (half + half === plain) [plain, marked] = [half, marked | long]
  return { plain: plain.normalize('NFC'), marked }
}

export function withMarks(plain: string, marked: number): string {
  const signs = marks.map(({ written }, bit) => (marked & (1 << bit) ? written : ''))
  return (plain + signs.slice(1).join('') + signs[0]).normalize('NFC')
}

export const [consonant, vowel, tone] = [0, 1, 2]

/** From the strongest to the weakest. Affricates are 1, and liquids 4. */
const [stop, fricative, nasal, glide] = [0, 2, 3, 5]
const [labial, dental, postalveolar, palatal, velar, uvular, glottal] = [0, 1, 2, 3, 4, 5, 6]

const isPalatal = (place: number): boolean => place === postalveolar || place === palatal

/** By manner and place. The voiced sounds follow the stroke. */
const consonantChart = [
  ['p/bɓ', 't/dɗ', 'ʈ/ɖ', 'cȶ/ɟʄȡ', 'k/gɡɠ', 'q/ɢ', 'ʔʡ/'],
  ['/', 'ʦƛ/ʣ', 'ʧ/ʤ', 'ʨ/ʥ'],
  ['fɸφ/vβ', 'sθþɬ/zðδɮ', 'ʃʂ/ʒʐ', 'ɕç/ʑʝ', 'x/ɣγ', 'χ/ʁ', 'hħ/ɦʕ'],
  ['/mɱ', '/n', '/ɳ', '/ɲȵñ', '/ŋ', '/ɴ'],
  ['/ⱱ', '/lrɾɹɺɫł', '/ɭɽɻ', '/ʎȴ', '/ʟ', '/ʀ'],
  ['/wʋʍ', '/', '/', '/jyɥ', '/ɰ'],
]
/** By height and backness. The rounded sounds follow the stroke. */
const vowelChart = [
  ['iɪɩı/yʏü', 'ɨɿʅᵻ/ʉʮʯ', 'ɯ/uʊɷ'],
  ['eɛεᴇ/øœö', 'əǝɘɜɚɐ/ɵɞ', 'ɤʌ/oɔ'],
  ['æä/ɶ', 'aɑᴀ/', '/ɒ'],
]
const chartOf = (chart: string[][]): Map<string, [row: number, column: number, second: boolean]> =>
  new Map(
    chart.flatMap((cells, row) =>
      cells.flatMap((cell, column) =>
        cell
          .split('/')
          .flatMap((letters, side) => [...letters].map((letter) => [letter, [row, column, side === 1]])),
      ),
    ) as [string, [number, number, boolean]][],
  )
const [consonants, vowels] = [chartOf(consonantChart), chartOf(vowelChart)]

/** Roughly the share of the world's languages that have a letter's sound. Any other is rare. */
const commonLetters: [share: number, letters: string][] = [
  [0.9, 'mkjypwntiua'],
  [0.65, 'lsbŋhgɡdeo'],
  [0.4, 'rfɲñʔʃʧɛɔ'],
  [0.22, 'zvɾʤʦxəɨ'],
  [0.12, 'cɟʒɣʣβqɓɗʈɪʊ'],
]
const rare = 0.05
/** The same for a series: aspirated, labialised, glottalised or prenasalised. */
const series = /[ʰʷˀʼᵐⁿᵑ]/u
const inSeries = 0.2

/** A sound as far as its letters tell. */
export interface Sound {
  text: string
  kind: number
  /** The letter that it goes by, and what else is written. */
  letter: string
  rest: string
  /** Manner, place and voicing; or height, backness and rounding. Null for a cover symbol or a tone. */
  chart: [row: number, column: number, second: boolean] | null
  commonness: number
}

/** `y` is a vowel unless it is said to be a glide. */
export function describe(text: string, yIsGlide: boolean): Sound {
  const sound = soundOf(text)
  const isVowel = sound.kind === 'vowel' && !(yIsGlide && text.startsWith('y'))
  const kind = sound.kind === 'tone' ? tone : isVowel ? vowel : consonant
  const chart = isVowel ? vowels : consonants
  const written = text.replace(/[\u035C\u0361]/gu, '')
  const letters = [...written].filter((sign) => chart.has(sign))
  if (letters.length === 0 && !/\p{Lu}/u.test(text)) letters.push(...sound.letters)
  let letter = letters[0] ?? ''
  let rest = written.replace(letter, '')
  if (!isVowel && letters.length > 1) {
    const [first, second] = letters.map((one) => consonants.get(one))
    if (first?.[0] === nasal && second && second[0] < nasal) {
      ;[letter, rest] = [letters[1]!, `ⁿ${rest.replace(letters[1]!, '')}`]
    } else if (
      first?.[0] === stop &&
      second?.[0] === fricative &&
      second[1] >= dental &&
      second[1] <= palatal
    ) {
      letter = (first[2] ? 'ʣʤʥ' : 'ʦʧʨ')[second[1] - dental]!
      rest = rest.replace(letters[1]!, 'sʃɕzʒʑ'.includes(letters[1]!) ? '' : '˞')
    }
  }
  const isFrontRounded = isVowel && letter === 'y'
  const share = (!isFrontRounded && commonLetters.find(([, all]) => all.includes(letter || '-'))?.[0]) || rare
  const commonness = [...rest].reduce((all, sign) => all * (series.test(sign) ? inSeries : rare), share)
  return { text, kind, letter, rest, chart: (kind !== tone && chart.get(letter)) || null, commonness }
}

export const isGlide = ({ kind, chart }: Sound): boolean => kind === consonant && chart?.[0] === glide
export const isGlottal = ({ kind, chart }: Sound): boolean => kind === consonant && chart?.[1] === glottal

/** Whether a consonant would move between the lips, the front of the tongue and its back, other than by palatalising. */
export function isLeap({ chart: from }: Sound, { chart: to }: Sound): boolean {
  if (!from || !to || to[1] === glottal || (isPalatal(to[1]) && from[1] !== labial && from[1] !== glottal))
    return false
  const region = (place: number): number =>
    place === labial ? 0 : place < velar ? 1 : place < glottal ? 2 : 3
  return region(from[1]) !== region(to[1])
}

/** In steps of articulation, for sounds that share nothing. */
const far = 4

/** How unlikely it is that one sound becomes another. Change has a direction: `p` to `f` costs less than `f` to `p`. */
export function changeCost(from: Sound, to: Sound, given: Constants): number {
  if (from.text === to.text) return 0
  if (from.kind !== to.kind) {
    const [one, other] = from.kind === vowel ? [from, to] : [to, from]
    const isNear = one.kind === vowel && isGlide(other) && one.chart?.[0] === 0
    return given.change + given.distance * far * (isNear ? 0.5 : 3)
  }
  if (!from.chart || !to.chart) return given.change + given.distance * far
  const added = [...to.rest].filter((sign) => !from.rest.includes(sign)).length
  const dropped = [...from.rest].filter((sign) => !to.rest.includes(sign)).length
  const detail = (added + dropped + Number(from.letter !== to.letter)) / 2
  if (from.kind === vowel) {
    const [[height, backness, rounded], [newHeight, newBackness, newRounded]] = [from.chart, to.chart]
    const steps = Math.abs(height - newHeight) + Math.abs(backness - newBackness) / 2
    const isOpen = height === 2
    const isBacked = !isOpen && (newBackness > backness || backness === 1) && backness !== newBackness
    return (
      (given.vowelChange + given.vowelDistance * (steps + Number(rounded !== newRounded) / 2 + detail)) *
        (isOpen && backness === 1 ? given.colouring : 1) +
      (isBacked ? given.backing : 0)
    )
  }
  const [[manner, place, voiced], [newManner, newPlace, newVoiced]] = [from.chart, to.chart]

  let moved = place === newPlace ? 0 : Math.abs(place - newPlace) === 1 && place !== labial ? 0.5 : 2
  if (isPalatal(newPlace) && place >= dental && place <= velar) moved = Math.min(moved, 0.5)
  if (newPlace === glottal && place !== glottal) moved = manner === newManner || place >= uvular ? 0.5 : 1
  const opened =
    manner === newManner
      ? 0
      : manner === nasal || newManner === nasal
        ? 1.5
        : Math.min(1.5, Math.abs(manner - newManner) / 2)
  const isBackwards =
    newPlace === glottal
      ? place === glottal && newManner < manner
      : place === glottal ||
        (newManner < manner &&
          !(manner === glide && newManner === fricative) &&
          manner !== nasal &&
          newManner !== nasal) ||
        (voiced && !newVoiced) ||
        (isPalatal(place) && !isPalatal(newPlace) && manner === newManner)
  return (
    given.change +
    given.distance * (moved + opened + Number(voiced !== newVoiced) / 2 + detail) +
    (isBackwards ? given.backwards : 0) +
    (newManner === nasal && manner !== nasal ? given.nasalising : 0)
  )
}

/** The chance that a sound is lost, before anything is known of the language. */
export function lossChance(sound: Sound, isFinal: boolean, given: Constants): number {
  let odds = sound.kind === vowel && isFinal ? given.finalVowelLoss : given.loss
  if (isGlide(sound)) odds = given.glideLoss
  if (isGlottal(sound)) odds = given.glottalLoss
  return odds / (1 + odds)
}
