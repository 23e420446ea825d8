import { cached } from '../../../core/cache.ts'
import { signatureOf } from '../../../core/correspondences/postulates.ts'
import { keyOf } from '../../../core/correspondences/sites.ts'
import { commonest } from '../../../core/correspondences/tally.ts'
import { type Side, usualSounds } from '../../../core/offers/evidence.ts'
import type { MergerOffer } from '../../../core/offers/mergers.ts'
import { offerRevisions } from '../../../core/offers/offers.ts'
import type { SplitOffer } from '../../../core/offers/splits.ts'
import type { Correspondence } from '../../../core/revisions/revision.ts'
import type { OfferSide, RevisionOffer, RevisionOffers } from '../../../shared/offers/contract.ts'
import { protoSoundsOf } from '../correspondences/reflexes.ts'
import { type Analysis, analysisOf, namesOf, setsOf, type Survey } from '../correspondences/survey.ts'
import type { Replica } from '../replica.ts'

/** The mergers and splits of proto-sounds that the correspondences suggest. */
export function revisionOffers(replica: Replica): RevisionOffers {
  return offersIn(analysisOf(replica))
}

const offersIn = cached((analysis: Analysis): RevisionOffers => {
  const { survey } = analysis
  const { occurrences } = protoSoundsOf(analysis)
  const offers = offerRevisions(occurrences).map((offer) =>
    offer.kind === 'merge'
      ? mergerView(survey, offer)
      : splitView(analysis, offer, unusedLike(offer.sides[0].sound, occurrences)),
  )
  return { languages: survey.languages, sounds: occurrences.size, offers }
})

/** The sound with the lowest index that is free, as in t₂. */
function unusedLike(sound: string, used: ReadonlyMap<string, unknown>): string {
  const indexed = [...'₂₃₄₅₆₇₈₉'].map((index) => sound + index)
  return indexed.find((symbol) => !used.has(symbol)) ?? indexed[0]!
}

function sideView(survey: Survey, { sound, occurrences }: Side): OfferSide {
  return { sound, reflexes: usualSounds(occurrences), sets: namesOf(survey, setsOf(occurrences)) }
}

function mergerView(survey: Survey, { sides, condition, exceptions, score }: MergerOffer): RevisionOffer {
  const [stays, goes] = [sides[0].sound, sides[1].sound]
  const but = exceptions.length === 0 ? '' : `, but for ${exceptions.length} of the sets`
  return {
    kind: 'merge',
    sounds: [stays, goes],
    score,
    reason: condition
      ? `*${goes} is found at ${condition} and *${stays} elsewhere${but}.`
      : `No daughter clearly keeps *${stays} and *${goes} apart.`,
    sides: sides.map((side) => sideView(survey, side)),
    exceptions: namesOf(survey, exceptions),
    revision: { kind: 'merge', sounds: [goes], into: stays, ...(condition && { condition }) },
  }
}

/** Each pattern of the sound goes to the part that has most of its places. */
function patternsOf(analysis: Analysis, sides: readonly Side[]): Correspondence[][] {
  const partOf = new Map(
    sides.flatMap(({ occurrences }, part) => occurrences.map((at) => [at, part] as const)),
  )
  const places = [...protoSoundsOf(analysis).bySite].flatMap(([site, occurrence]) => {
    const [part, placement] = [partOf.get(occurrence), analysis.placements.get(site)]
    return part !== undefined && placement ? { part, sounds: placement.expected } : []
  })
  const patterns = [...Map.groupBy(places, ({ sounds }) => keyOf(sounds)).values()]
  return sides.map(({ occurrences }, index) => {
    const own = patterns.flatMap((alike) =>
      commonest(alike.map(({ part }) => part)) === index ? [alike[0]!.sounds] : [],
    )
    return (own.length > 0 ? own : [usualSounds(occurrences)]).map(
      (sounds) => signatureOf(sounds, analysis.survey.languages).reflexes,
    )
  })
}

function splitView(analysis: Analysis, offer: SplitOffer, symbol: string): RevisionOffer {
  const { survey } = analysis
  const { irregular, explained, score } = offer
  const { sound } = offer.sides[0]
  const sides = [offer.sides[0], { ...offer.sides[1], sound: symbol }].map((side) => sideView(survey, side))
  const patterns = patternsOf(analysis, offer.sides)
  return {
    kind: 'split',
    sounds: [sound],
    score,
    reason: `A second correspondence, which no environment predicts, would explain ${explained} of its ${irregular} irregular reflexes.`,
    sides,
    exceptions: [],
    revision: {
      kind: 'splitByPattern',
      sound,
      parts: sides.map(({ sound: to }, index) => ({ to, patterns: patterns[index]! })),
    },
  }
}
