import {
  conceptFeatures,
  loneFeatures,
  memberFeatures,
  placements,
} from '../../src/core/cognates/confidence.ts'
import { corpusOf, type Item, pairOf } from '../../src/core/cognates/corpus.ts'
import { CognateDetector } from '../../src/core/cognates/detector.ts'
import { familyScores } from '../../src/core/cognates/family-scores.ts'
import { suspectsIn } from '../../src/core/cognates/findings.ts'
import type { Grouping } from '../../src/core/cognates/grouping.ts'
import type { Model } from '../../src/core/cognates/model.ts'
import { feature, featureCount, pairFeatures } from '../../src/core/cognates/pair-features.ts'
import { type Cases, regress } from '../../src/core/cognates/regression.ts'
import { Random } from '../../src/core/math/random.ts'
import { type JudgedList, wordlistOf } from './lists.ts'

interface Example {
  features: number[]
  outcome: boolean
}

const pairsPerFamily = 10_000
const plantedShare = 0.03

/** A sample of the same size from each family, so that all weigh alike. */
export function pairCases({ forms, sets, partial }: JudgedList, parts: 'whole' | 'morphemes'): Cases {
  const corpus = corpusOf(forms, parts)
  const family = familyScores(corpus)
  const setOf = ({ form, before }: Item): number | undefined =>
    parts === 'whole' ? sets[form] : partial[form]![before]
  const random = new Random(1)
  const rows: number[] = []
  const outcomes: number[] = []
  for (const concept of corpus.concepts) {
    const items = corpus.items.slice(concept.first, concept.first + concept.size)
    items.forEach((item, at) => {
      items.slice(0, at).forEach((other, before) => {
        if (
          random.next() > pairsPerFamily / corpus.pairs ||
          item.form === other.form ||
          item.isCopy !== other.isCopy
        )
          return
        rows.push(pairOf(concept, at, before))
        outcomes.push(Number(setOf(item) === setOf(other)))
      })
    })
  }
  return {
    features: pairFeatures(family, family.guesses),
    rows,
    outcomes,
    weight: pairsPerFamily / rows.length,
  }
}

/** The list with some forms put in another set of their concept, and some sets cut in two. */
export function withErrors(list: JudgedList, seed: number): JudgedList {
  const random = new Random(seed)
  const sets = [...list.sets]
  for (const [set, members] of Map.groupBy(list.forms, ({ id }) => list.sets[id]!)) {
    if (members.length < 2 || random.next() >= plantedShare) continue
    for (const { id } of random.shuffled(members).slice(1 + random.int(members.length - 1)))
      sets[id] = -1 - set
  }
  const homes = [...sets]
  for (const listed of Map.groupBy(list.forms, ({ concept }) => concept).values()) {
    for (const { id } of listed) {
      const strangers = listed.filter((other) => list.sets[other.id] !== list.sets[id])
      if (strangers.length > 0 && random.next() < plantedShare)
        sets[id] = homes[strangers[random.int(strangers.length)]!.id]!
    }
  }
  return { ...list, sets }
}

/** Whether a finding about the sets of `flawed` is true by those of `list`. */
export function truthOf(
  list: JudgedList,
  flawed: JudgedList,
): (finding: { set: number; form: number } | { sets: number[] }) => boolean {
  const members = Map.groupBy(list.forms.keys(), (id) => flawed.sets[id]!)
  const commonest = (set: number): number =>
    [...Map.groupBy(members.get(set)!, (id) => list.sets[id]!)].sort(
      (one, other) => other[1].length - one[1].length,
    )[0]![0]
  return (finding) =>
    'sets' in finding
      ? commonest(finding.sets[0]!) === commonest(finding.sets[1]!)
      : list.sets[finding.form] !== commonest(finding.set)
}

/** Whether a form is cognate with most of the others of its group or, if there are none, with nothing. */
export function isPlacedRightly(set: number, group: readonly number[], concept: readonly number[]): boolean {
  const cognates = (sets: readonly number[]): number => sets.filter((other) => other === set).length - 1
  return group.length > 1 ? cognates(group) > (group.length - 1) / 2 : cognates(concept) === 0
}

export function isGroupedRightly(groups: readonly (readonly number[])[]): boolean {
  return groups.every((group) => new Set(group).size === 1) && new Set(groups.flat()).size === groups.length
}

function fitted(families: readonly Example[][]): number[] {
  const cases = families.map((examples) => ({
    features: Float32Array.from(examples.flatMap(({ features }) => features)),
    rows: [...examples.keys()],
    outcomes: examples.map(({ outcome }) => Number(outcome)),
    weight: 1000 / examples.length,
  }))
  const zeros = families[0]![0]!.features.map(() => 0)
  return regress(
    cases,
    zeros,
    zeros.map(() => 0.3),
  )
}

/** Fits every coefficient to these lists and no others, but for the four that only `compounds` can teach. */
export function fitModel(lists: readonly JudgedList[], pairs: readonly Cases[], compounds: Cases): Model {
  const zeros = new Array<number>(featureCount).fill(0)
  const ofWords = regress(
    pairs,
    zeros,
    zeros.map(() => 3),
  )
  const pair = regress(
    [compounds],
    ofWords,
    zeros.map((_, at) => (at < feature.part ? 1e12 : 3)),
  )
  const model: Model = { pair, member: [], lone: [], concept: [], misfit: [], together: [] }
  const families = lists.map((list) => {
    const detector = new CognateDetector(wordlistOf(list), 'whole', model)
    const { groupings } = detector.words
    const flawed = withErrors(list, 1)
    const isTrue = truthOf(list, flawed)
    detector.update(wordlistOf(flawed, new Set(list.forms.map(({ concept }) => concept))))
    const suspects = detector.words.groupings
      .flatMap(suspectsIn)
      .map((each) => ({ ...each, outcome: isTrue(each) }))
    const setsOf = ({ groups, pieces }: Grouping): number[][] =>
      groups.map((group) => group.map((at) => list.sets[pieces[at]!.form.id]!))
    const members = groupings.flatMap((grouping) => {
      const sets = setsOf(grouping)
      const all = sets.flat()
      return grouping.groups.flatMap((group, at) =>
        group.map((piece, place) => ({
          isAlone: group.length === 1,
          features: group.length > 1 ? memberFeatures(grouping, group, piece) : loneFeatures(grouping, piece),
          outcome: isPlacedRightly(sets[at]![place]!, sets[at]!, all),
        })),
      )
    })
    return { groupings, setsOf, members, suspects }
  })
  model.member = fitted(families.map(({ members }) => members.filter(({ isAlone }) => !isAlone)))
  model.lone = fitted(families.map(({ members }) => members.filter(({ isAlone }) => isAlone)))
  model.concept = fitted(
    families.map(({ groupings, setsOf }) =>
      groupings.map((grouping) => ({
        features: conceptFeatures(grouping, placements(grouping, model)),
        outcome: isGroupedRightly(setsOf(grouping)),
      })),
    ),
  )
  for (const kind of ['misfit', 'together'] as const)
    model[kind] = fitted(families.map(({ suspects }) => suspects.filter((each) => each.kind === kind)))
  return model
}
