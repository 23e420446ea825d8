import type { UnalignedSet } from '../../../core/alignment/sets.ts'
import { cached } from '../../../core/cache.ts'
import { affixKey, type ListedAffix } from '../../../core/morphology/affixes.ts'
import { cognatesOf } from '../../../core/morphology/cognates.ts'
import type { Listing } from '../../../core/morphology/cuts.ts'
import type { Morphology } from '../../../core/morphology/morphology.ts'
import { findParts, type FoundPart, learnMorphology } from '../../../core/morphology/parts.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import type { Replica } from '../replica.ts'

/** The family's morphology is learned anew once more than this share of the sets has changed. */
const renewalShare = 0.05

const wordsOf = cached((set: SetView, { settings }: Replica) => cognatesOf(set, settings.node))
const learned = cached<Replica, [], { model?: Morphology; sets: Set<SetView> }>(() => ({ sets: new Set() }))

function modelOf(replica: Replica): Morphology {
  const [last, sets] = [learned(replica), new Set(replica.sets)]
  const changed = Math.max(sets.size, last.sets.size) - sets.intersection(last.sets).size
  if (last.model && changed <= renewalShare * sets.size) return last.model
  last.sets = sets
  return (last.model = learnMorphology([...sets].map((set) => wordsOf(set, replica))))
}

/** Of two equal copies, the root is the one that the linguist has aligned with the other forms. */
function asAligned(part: FoundPart, { daughters }: UnalignedSet): FoundPart {
  const { word, root } = part
  const row = daughters.find(({ member }) => member === word.member)?.kept
  if (!row || word.settled) return part
  const columns = row.cells.flatMap((cell, column) =>
    cell.filter((sound) => !isBoundary(sound)).map(() => column),
  )
  const company = (sounds: readonly number[]): number =>
    daughters.reduce(
      (sum, { kept }) => sum + sounds.filter((at) => kept?.cells[columns[at]!]?.length).length,
      0,
    )
  const best = word.sounds
    .map((_, start) => root.map((at) => at - root[0]! + start))
    .filter((copy) => copy.every((at, index) => word.sounds[at] === word.sounds[root[index]!]))
    .reduce((one, other) => (company(other) > company(one) ? other : one), root)
  return { ...part, root: best }
}

/** Listing an affix has only those sets looked at again whose words have its sounds. */
const partsIn = cached(
  (set: SetView, replica: Replica, model: Morphology, listing: { isListed: Listing; inSet: string }) => {
    const unaligned = replica.unalignedAt(replica.settings.node, set.id)
    return findParts(model, wordsOf(set, replica), listing.isListed).map((part) => asAligned(part, unaligned))
  },
  (_set, _replica, model, { inSet }) => [model, inSet],
)

export function listingOf(affixes: readonly ListedAffix[]): Listing {
  const keys = new Set(affixes.map((affix) => `${affix.language} ${affixKey(affix)}`))
  return (language, key) => keys.has(`${language} ${key}`)
}

/** For each set, the roots of its words. */
export function partsOf(replica: Replica, affixes: readonly ListedAffix[]): Map<SetView, FoundPart[]> {
  const [model, isListed] = [modelOf(replica), listingOf(affixes)]
  const byLanguage = Map.groupBy(affixes, ({ language }) => language)
  const listedIn = (set: SetView): string =>
    wordsOf(set, replica)
      .flatMap(({ language, sounds }) =>
        (byLanguage.get(language) ?? []).filter(({ segments }) =>
          sounds.join(' ').includes(segments.join(' ')),
        ),
      )
      .map((affix) => `${affix.language} ${affixKey(affix)}`)
      .join()
  return new Map(
    replica.sets.map((set) => [set, partsIn(set, replica, model, { isListed, inSet: listedIn(set) })]),
  )
}
