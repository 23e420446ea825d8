import { describe, long, unmarked, vowel } from '../../../core/comparative/sounds.ts'

/** What a reflex may have in common with those of other sounds and languages. Some mean one thing for each kind of sound. */
const names = [
  'lost',
  'unchanged',
  'split',
  'otherKind',
  'long',
  'nasal',
  'modified',
  'highOrVoiced',
  'lowOrFricative',
  'frontOrPalatal',
  'backOrGlottal',
  'roundOrSonorant',
] as const

export const traitCount = names.length

/** The bit of each trait. */
export const trait = Object.fromEntries(names.map((name, bit) => [name, 1 << bit])) as Record<
  (typeof names)[number],
  number
>

/** The traits that a segment has by itself, as bits. */
export function traitsOfSegment(segment: string, yIsGlide: boolean): number {
  const { plain, marked } = unmarked(segment)
  const { kind, chart, rest } = describe(plain, yIsGlide)
  if (!chart) return 0
  const [row, column, second] = chart
  const has =
    kind === vowel
      ? {
          nasal: segment.normalize('NFD').includes('\u0303'),
          highOrVoiced: row === 0,
          lowOrFricative: row === 2,
          frontOrPalatal: column === 0,
          backOrGlottal: column === 2,
          roundOrSonorant: second,
        }
      : {
          nasal: row === 3,
          highOrVoiced: second,
          lowOrFricative: row === 1 || row === 2,
          frontOrPalatal: column === 2 || column === 3,
          backOrGlottal: column === 6,
          roundOrSonorant: row > 3,
        }
  const all = { ...has, long: (marked & long) !== 0, modified: rest !== '' }
  return (Object.keys(all) as (keyof typeof all)[]).reduce(
    (bits, name) => bits | (all[name] ? trait[name] : 0),
    0,
  )
}
