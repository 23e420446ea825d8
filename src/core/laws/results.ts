import { type Tiers, tiers, withDiacritics } from './marks.ts'
import type { Occurrence } from './occurrences.ts'
import { keyOf, keySeen, type Phone, type Phonology } from './phonology.ts'
import type { Output, Rewrite } from './rule.ts'

type Phones = readonly Phone[]

const nucleiIn = (phones: Phones): number[] =>
  phones.flatMap(({ isNucleus }, place) => (isNucleus ? place : []))

function copied(
  phonology: Phonology,
  { bundle, marks, dropped }: Output & { type: 'copy' },
  source: Phone,
): Phone {
  const phone = bundle.length > 0 ? phonology.changed(source, bundle) : source
  if (marks + dropped === '') return phone
  const added = [...keyOf(marks)].filter((mark) => !phone.key.includes(mark)).join('')
  const kept = [...phone.segment.normalize('NFD')].filter(
    (sign) => !keyOf(dropped).includes(keyOf(sign) || sign),
  )
  return phonology.spelled(withDiacritics(kept.join(''), added))
}

/** Puts the accent of the first, second… vowel on that of the result, and likewise a mark on a consonant. */
function withCarriedMarks(phonology: Phonology, sounds: Phones, written: Phones, seen: Tiers): Phone[] {
  const result = [...written]
  for (const isNucleus of [true, false]) {
    const heirs = written.flatMap((phone, place) =>
      phone.isNucleus === isNucleus && !phone.tier ? place : [],
    )
    sounds
      .filter((phone) => phone.isNucleus === isNucleus)
      .forEach((source, rank) => {
        const place = heirs[Math.min(rank, heirs.length - 1)]
        if (place === undefined || !(source.carried & ~seen)) return
        const isUnchanged = result[place]!.key === keySeen(source, seen)
        result[place] = isUnchanged ? source : phonology.marked(result[place]!, source, ~seen)
      })
  }
  return result
}

/**
 * Where a mark goes that stood between the sounds `before` and `after`. It keeps its distance from the end, but
 * a tone stays behind its vowel and a stress mark ahead of it. Null for the dot between two syllables that merge.
 */
function placeOfMark({ tier }: Phone, before: Phones, after: Phones, result: Phones): number | null {
  const [nuclei, earlier, later] = [nucleiIn(result), nucleiIn(before).length, nucleiIn(after).length]
  const place = Math.max(0, result.length - after.length)
  if (tier === tiers.stress && later > 0) return Math.min(place, nuclei.at(-1) ?? place)
  if (tier === tiers.syllable && earlier > 0 && later > 0 && nuclei.length <= earlier) return null
  return Math.max(place, (nuclei[Math.min(earlier, nuclei.length) - 1] ?? -1) + 1)
}

/** What takes the place of an occurrence. The marks in it that the rule does not see are kept. */
export function resultOf(phonology: Phonology, rule: Rewrite, word: Phones, found: Occurrence): Phones {
  const { seen } = rule.target
  const isUnseen = ({ tier }: Phone): boolean => (tier & ~seen) !== 0
  const soundsIn = (start: number, end: number): Phones =>
    word.slice(start, end).filter((one) => !isUnseen(one))
  const written = rule.output.flatMap((output) => {
    if (output.type === 'sounds') return output.phones
    if (output.type === 'parallel') return output.options[found.captures[output.source]!.option]!
    if (typeof output.source === 'string')
      return copied(phonology, output, phonology.spelled(found.bindings.get(output.source)!))
    const { start, end } = found.captures[output.source]!
    return soundsIn(start, end).map((phone) => copied(phonology, output, phonology.unmarked(phone, ~seen)))
  })
  const { start, end } = found
  if (word.slice(start, end).every(({ tier, carried }) => !((tier | carried) & ~seen))) return written
  const result = withCarriedMarks(phonology, soundsIn(start, end), written, seen)
  const marks = word.slice(start, end).flatMap((mark, offset) => {
    if (!isUnseen(mark)) return []
    return {
      mark,
      place: placeOfMark(mark, soundsIn(start, start + offset), soundsIn(start + offset, end), result),
    }
  })
  const marksAt = (place: number): Phones =>
    marks.filter((one) => one.place === place).map(({ mark }) => mark)
  return [...result.flatMap((phone, place) => [...marksAt(place), phone]), ...marksAt(result.length)]
}
