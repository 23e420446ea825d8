import type { Word } from '../lexicon/cognates.ts'
import { baseOf, kindOf, type SoundKind } from './ipa.ts'
import { analysed, isBoundary } from './segments.ts'

/** A segment as far as its letters tell. */
export interface Sound {
  segment: string
  kind: SoundKind | 'boundary'
  soundClass: string
  /** Its full letters in lower case, without diacritics. */
  letters: string
}

/**
 * Sounds that turn into each other more often than into others, in the manner of Dolgopolsky (1964) and
 * List (2012). Common Americanist and romanised letters stand with the IPA.
 */
const members: Record<string, string> = {
  'labial stop': 'pbɓʙʘ',
  'labial fricative': 'fvɸβφ',
  'labial nasal': 'mɱ',
  'labial glide': 'wʋʍɰⱱ',
  'dental stop': 'tdʈɖɗᶑǀǃ',
  'dental fricative': 'θðþδ',
  sibilant: 'szʃʒʂʐɕʑçʝɧß',
  affricate: 'cɟʄȶȡʦʣʧʤʨʥǂ',
  nasal: 'nɳɲȵŋɴ',
  rhotic: 'rɾɹɻɽɺʀ',
  lateral: 'lɫłɭʎȴʟɬɮƛλǁ',
  'palatal glide': 'jɥ',
  'velar stop': 'kgɡqɢɠʛ',
  'velar fricative': 'xɣχʁγ',
  laryngeal: 'hɦħʕʜʢʔɂʡ',
  'close front vowel': 'iɪɩyʏıιиь',
  'mid front vowel': 'eɛøœᴇεηеэ',
  'central vowel': 'əǝɘɚɜɝɞɵɨʉɯɤᵻᵿɿʅʮʯъы',
  'open vowel': 'aæɐɑɒʌɶᴀαая',
  'mid back vowel': 'oɔοωо',
  'close back vowel': 'uʊɷυую',
}
const classOfLetter: ReadonlyMap<string, string> = new Map(
  Object.entries(members).flatMap(([name, letters]) => [...letters].map((letter) => [letter, name] as const)),
)

/** Classes between which change is common, by the similarity that this earns them. */
const neighbours: [similarity: number, pairs: string[]][] = [
  [
    0.6,
    [
      'close front vowel/mid front vowel',
      'close back vowel/mid back vowel',
      'labial stop/labial fricative',
      'labial fricative/labial glide',
      'rhotic/lateral',
      'sibilant/affricate',
      'velar stop/velar fricative',
      'velar fricative/laryngeal',
    ],
  ],
  [
    0.55,
    [
      'open vowel/mid front vowel',
      'open vowel/mid back vowel',
      ...['close front', 'mid front', 'open', 'mid back', 'close back'].map(
        (at) => `central vowel/${at} vowel`,
      ),
      'dental stop/affricate',
      'dental stop/dental fricative',
      'dental fricative/sibilant',
      'velar stop/affricate',
    ],
  ],
  [
    0.45,
    [
      'close front vowel/palatal glide',
      'close back vowel/labial glide',
      'labial stop/labial glide',
      'labial stop/labial nasal',
      'labial nasal/nasal',
      'labial fricative/laryngeal',
      'labial fricative/dental fricative',
      'dental stop/sibilant',
      'dental stop/rhotic',
      'sibilant/laryngeal',
      'sibilant/velar fricative',
      'velar stop/laryngeal',
      'palatal glide/affricate',
    ],
  ],
  [
    0.35,
    [
      'mid front vowel/palatal glide',
      'mid back vowel/labial glide',
      'labial stop/laryngeal',
      'labial nasal/labial glide',
      'labial glide/palatal glide',
      'labial glide/velar fricative',
      'labial fricative/velar fricative',
      'dental stop/lateral',
      'dental stop/nasal',
      'dental stop/velar stop',
      'nasal/lateral',
      'nasal/rhotic',
      'nasal/palatal glide',
      'sibilant/rhotic',
      'sibilant/velar stop',
      'sibilant/palatal glide',
      'lateral/palatal glide',
      'rhotic/palatal glide',
      'rhotic/velar fricative',
    ],
  ],
]
const nearness: ReadonlyMap<string, number> = new Map(
  neighbours.flatMap(([similarity, pairs]) =>
    pairs.flatMap((pair) => [pair, pair.split('/').reverse().join('/')]).map((pair) => [pair, similarity]),
  ),
)

const fullLetters = /[^\P{L}\p{Lm}]/gu
const affricate = /^[tdʈɖȶȡ][szʃʒʂʐɕʑçʝɬɮθð]/u
const prenasalised = /^[mnɳɲŋɴ](?=[pbtdʈɖcɟkgɡqɢszʒvʤʣ])/u

/** Reads any token. A diphthong or a cluster goes by its first letter, and `ⁿd` or `nd` by its stop. */
export function soundOf(token: string): Sound {
  const segment = analysed(token)
  if (isBoundary(token)) return { segment, kind: 'boundary', soundClass: 'boundary', letters: '' }
  const kind = kindOf(segment)
  if (kind === 'tone') return { segment, kind, soundClass: 'tone', letters: '' }
  if (kind === 'other') {
    const isGlottal = /^['’‘ʼʻʰˀʱ?]/u.test(segment)
    return {
      segment,
      kind: isGlottal ? 'consonant' : kind,
      soundClass: isGlottal ? 'laryngeal' : 'other',
      letters: '',
    }
  }
  // Decomposition would make a stop of ç.
  const decomposed = segment.toLowerCase().normalize('NFD').replaceAll('c\u0327', 'ç')
  const letters = (decomposed.match(fullLetters) ?? []).join('')
  const core = letters.replace(prenasalised, '')
  const isCover = baseOf(segment) === 'V'
  const known = affricate.test(core) ? 'affricate' : classOfLetter.get([...core][0] ?? '')
  const soundClass = (isCover ? undefined : known) ?? (kind === 'vowel' ? 'central vowel' : 'other')
  return { segment, kind, soundClass, letters }
}

/** The name of a segment's coarse class, such as `labial stop`, `open vowel`, `tone`, `boundary` or `other`. */
export function soundClass(segment: string): string {
  return soundOf(segment).soundClass
}

/** As `soundSimilarity`, for sounds that have been read once. */
export function similarityOf(left: Sound, right: Sound): number {
  if (left.segment === right.segment) return 1
  if (left.letters !== '' && left.letters === right.letters && left.kind === right.kind) return 0.9
  if (left.soundClass === right.soundClass && left.soundClass !== 'other') return 0.75
  const near = nearness.get(`${left.soundClass}/${right.soundClass}`) ?? 0
  const kinds = [left.kind, right.kind]
  if (left.kind === 'vowel' && right.kind === 'vowel') {
    const overlap = [...left.letters].some((letter) => right.letters.includes(letter))
    return overlap ? 0.7 : Math.max(near, 0.45)
  }
  if (near > 0) return near
  if (kinds.includes('tone') || kinds.includes('boundary')) return 0
  if (kinds.includes('vowel')) return kinds.includes('glide') ? 0.15 : kinds.includes('other') ? 0.1 : 0
  return 0.2
}

/**
 * How alike two segments are: 1 if they are the same, 0.9 if only diacritics differ, 0.75 within a class, less
 * between classes, and 0 between a vowel and a consonant or a tone and a sound. It is symmetric.
 */
export function soundSimilarity(left: string, right: string): number {
  return similarityOf(soundOf(left), soundOf(right))
}

/** Whether `y` is written for a glide, as it is where it nearly always stands beside a vowel. */
export function writesGlideAsY(words: readonly Word[]): boolean {
  const isVowel = (segment?: string): boolean => segment !== undefined && soundOf(segment).kind === 'vowel'
  let balance = 0
  for (const word of words)
    word.forEach((segment, at) => {
      if (segment === 'y') balance += isVowel(word[at - 1]) || isVowel(word[at + 1]) ? 1 : -6
    })
  return balance > 0
}
