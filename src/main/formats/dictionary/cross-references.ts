import { editDistance } from '../../../core/alignment/pairwise.ts'
import { conceptKey } from '../../../core/lexicon/dataset.ts'
import { soundsOf } from '../../../core/phonology/inventory.ts'
import type { Citation, Entry } from './entries.ts'
import { sensesOf } from './glosses.ts'

export interface CrossReferences {
  /** The entries that share a form or a morpheme with it, those that share most first. */
  related: Entry[]
  /** Those with a sense in common, whose protoform is the same or differs by one sound. */
  doublets: Entry[]
}

/** A word of more glosses than this share, such as `of` or `something`, shows no likeness of meaning. */
const commonWordShare = 0.02
const fewestForCommon = 5
/** Shorter forms are alike by chance. */
const leastSounds = 3

const headOf = ({ protoform, subgroup }: Entry): Citation | null => protoform ?? subgroup

function formKeys({ reflexes, lower }: Entry): unknown[] {
  return [...reflexes, ...lower].map(({ form, text }) =>
    form.gloss ? `${form.language}\t${text}\t${form.gloss}` : form,
  )
}

function morphemeKeys(entry: Entry): string[] {
  const morphemes =
    headOf(entry)
      ?.text.normalize()
      .match(/[^\s*,+=\p{Pd}]+/gu) ?? []
  return morphemes.filter(({ length }) => length >= leastSounds)
}

const senseKeys = ({ gloss }: Entry): string[] => sensesOf(gloss).map(conceptKey)
const wordKeys = ({ gloss }: Entry): string[] => conceptKey(gloss).match(/[\p{L}\p{M}]+/gu) ?? []

/** For an entry, the others that have one of its keys, once for each key. Keys that more than `most` have are ignored. */
function sharing(
  entries: readonly Entry[],
  keysOf: (entry: Entry) => unknown[],
  most = Infinity,
): (entry: Entry) => Entry[] {
  const keys = new Map(entries.map((entry) => [entry, [...new Set(keysOf(entry))]]))
  const holders = Map.groupBy(
    [...keys].flatMap(([entry, own]) => own.map((key) => ({ key, entry }))),
    ({ key }) => key,
  )
  return (entry) =>
    keys
      .get(entry)!
      .map((key) => holders.get(key)!)
      .flatMap((all) => (all.length > most ? [] : all.map((holder) => holder.entry)))
      .filter((other) => other !== entry)
}

/** A morpheme that two protoforms spell alike counts as shared only if their glosses have a word in common too. */
export function crossReferencesAmong(entries: readonly Entry[]): (entry: Entry) => CrossReferences {
  const byForm = sharing(entries, formKeys)
  const byMorpheme = sharing(entries, morphemeKeys)
  const bySense = sharing(entries, senseKeys)
  const byWord = sharing(entries, wordKeys, Math.max(fewestForCommon, entries.length * commonWordShare))
  const soundsIn = (entry: Entry): string[] => soundsOf(headOf(entry)?.form.segments ?? [])
  return (entry) => {
    const own = soundsIn(entry)
    const isNear = (sounds: string[]): boolean =>
      Math.min(own.length, sounds.length) >= leastSounds && editDistance(own, sounds) <= 1
    const doublets = [...new Set(bySense(entry))].filter((other) => isNear(soundsIn(other)))
    const akin = new Set(byWord(entry))
    const shared = [...byForm(entry), ...byMorpheme(entry).filter((other) => akin.has(other))]
    const related = [...Map.groupBy(shared, (other) => other)]
      .sort(([, one], [, other]) => other.length - one.length)
      .flatMap(([other]) => (doublets.includes(other) ? [] : other))
    return { related, doublets }
  }
}
