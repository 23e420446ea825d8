import type { Word } from '../../lexicon/cognates.ts'
import { isSound, type Phone, type Phonology } from '../phonology.ts'
import { lawLimits } from '../rule.ts'
import { candidateFor } from './candidates.ts'
import { Cascade } from './cascade.ts'
import { changesOfClasses, changesOfSounds, contractions } from './changes.ts'
import { leastSupport } from './conditions.ts'
import { Contexts } from './contexts.ts'
import { ordered } from './ordering.ts'
import { Reviser } from './revising.ts'
import { phoneticCosts, sitesOf, type WordPair } from './sites.ts'

/** One set's protoform and its reflex in the daughter. */
export interface Example {
  protoform: Word
  reflex: Word
}

/** The most sets that are studied, and of those the most that order the rules, each spread evenly over the lexicon. */
const effort = { sets: 2000, setsForOrder: 500, rules: 200 }

/** How each round finds changes. The last picks up what single sounds do against their class. */
const rounds = [changesOfClasses, changesOfClasses, changesOfSounds]

function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]!)
}

function cascadeFor(pairs: readonly WordPair[], phonology: Phonology): Cascade {
  const [cascade, contexts, costs] = [new Cascade(pairs, phonology), new Contexts(phonology), phoneticCosts()]
  const reviser = new Reviser(cascade, phonology, contexts)
  for (const changesIn of rounds) {
    const current = cascade.pairs
    const candidates = [
      ...contractions,
      ...changesIn(current.flatMap((pair) => sitesOf(pair, costs, contexts))),
    ]
      .flatMap(({ condition, ...change }) => candidateFor([change], condition, phonology) ?? [])
      .slice(0, lawLimits.rules)
    for (const candidate of ordered(candidates, spread(current, effort.setsForOrder), phonology)) {
      if (cascade.rules.length >= effort.rules) break
      const addition = new Map([[cascade.newPlace(), candidate]])
      const { nearer, further } = cascade.effectOf(addition)
      if (nearer.length - further.length >= leastSupport) cascade.amend(addition)
    }
  }
  reviser.generalise()
  reviser.prune()
  return cascade
}

const doubled = /^(.+)\1$/u

/** Cuts a geminate such as `mm` in two, unless the protoforms have such segments too. */
function geminateCutter(examples: readonly Example[], phonology: Phonology): (phone: Phone) => Phone[] {
  const halfOf = ({ kind, segment }: Phone): string | undefined =>
    kind === 'consonant' || kind === 'glide' ? doubled.exec(segment)?.[1] : undefined
  const areUnits = examples.some(({ protoform }) => phonology.phones(protoform).some(halfOf))
  return (phone) => {
    const half = areUnits ? undefined : halfOf(phone)
    return half ? phonology.phones([half, half]) : [phone]
  }
}

/**
 * Drafts ordered laws by transformation-based learning (Brill 1995). Each round aligns the words as they stand with
 * their reflexes, finds the changes of each sound and their environments, orders them, and keeps those that bring
 * at least two sets nearer to their reflexes than they take further. Then the laws are made as short
 * as the words allow. A comment gives each rule's support.
 */
export function draftLaws(examples: readonly Example[], phonology: Phonology): string {
  // Homonyms and a morpheme that recurs in compounds are one witness.
  const distinct = new Map(examples.map((example) => [`${example.protoform} ${example.reflex}`, example]))
  const fitting = [...distinct.values()].filter(
    ({ protoform, reflex }) => Math.max(protoform.length, reflex.length) <= lawLimits.segments,
  )
  const cut = geminateCutter(fitting, phonology)
  const pairs = spread(fitting, effort.sets).map(({ protoform, reflex }) => ({
    word: phonology.phones(protoform),
    goal: phonology.phones(reflex).filter(isSound).flatMap(cut),
  }))
  const cascade = cascadeFor(pairs, phonology)
  const lines = cascade.rules.map(({ place, candidate }) => {
    const fit = cascade.fitAt(place)
    return `${candidate.rule.text}   ; fits ${fit.fitting} of ${fit.changed}\n`
  })
  if (lines.length > 0 && pairs.length < fitting.length)
    lines.unshift(`; Drafted from ${pairs.length} of the ${fitting.length} sets.\n`)
  return lines.join('')
}
