import { type Sound, soundOf } from './sound-classes.ts'

/** The rows of the IPA chart, each from the lips to the glottis, and then the vowels from i by a to u. */
const chart = [
  'p b ɓ t d ɗ ʈ ɖ ᶑ ȶ ȡ c ɟ ʄ k g ɡ ɠ q ɢ ʛ ʡ ʔ ɂ ʘ ǀ ǃ ǂ ǁ',
  'pf bv tθ dð ts ʦ dz ʣ tɬ ƛ dɮ tʃ ʧ dʒ ʤ tʂ ʈʂ dʐ ɖʐ tɕ ʨ dʑ ʥ',
  'ɸ φ β f v θ þ ð δ s z ɬ ɮ ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ ɧ x ɣ γ χ ʁ ħ ʕ ʜ ʢ h ɦ',
  'm ɱ n ɳ ȵ ɲ ŋ ɴ',
  'l ɫ ł ɭ ȴ ʎ ʟ ʙ ⱱ r ɾ ɺ ɽ ɹ ɻ ʀ',
  'ʍ w ʋ ɥ j ɰ',
  'i ɪ ɩ y ʏ e ø ɛ ε œ æ ɿ ʅ ɨ ʉ ɘ ɵ ə ǝ ɚ ɜ ɞ ɐ a ɶ ɑ ɒ ʌ ɔ ɤ o ʊ ɷ ɯ u',
].flatMap((row) => row.split(' '))

const kinds: Sound['kind'][] = ['consonant', 'vowel', 'tone', 'other', 'boundary']
const prenasalised = /^[mnɳɲŋɴ](?=[pbtdʈɖcɟkgɡqɢ])/u

function ranksOf(segment: string): number[] {
  if (segment === '') return [kinds.length, 0, 0]
  const { kind, letters } = soundOf(segment)
  const core = letters.replace(prenasalised, '')
  const place = [core.slice(0, 2), core.slice(0, 1)].map((one) => chart.indexOf(one)).find((at) => at >= 0)
  return [kinds.indexOf(kind === 'glide' ? 'consonant' : kind), place ?? chart.length, letters.length]
}

/**
 * Compares segments as a grammar lists them: stops, affricates, fricatives, nasals, liquids and glides, each from
 * front to back; vowels; tones; anything else; and last the empty segment. A plain sound precedes its marked kin.
 */
export function byPhoneticOrder(left: string, right: string): number {
  const [first, second] = [ranksOf(left), ranksOf(right)]
  const isModified = (segment: string): number => Number([...segment.normalize('NFD')].length > 1)
  return (
    first.map((rank, index) => rank - second[index]!).find(Boolean) ??
    (isModified(left) - isModified(right) || left.localeCompare(right, 'en'))
  )
}
