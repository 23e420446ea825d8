import type { Sounds } from '../../core/correspondences/sites.ts'
import type { Revision } from '../../core/revisions/revision.ts'
import type { SetName } from '../correspondences/contract.ts'
import { nothing, request } from '../request.ts'

/** One of the two proto-sounds that an offer would merge, or one of the two that it would make. */
export interface OfferSide {
  sound: string
  /** The commonest reflex, in the order of the list's `languages`. */
  reflexes: Sounds
  sets: SetName[]
}

export interface RevisionOffer {
  kind: 'merge' | 'split'
  /** The proto-sounds as they stand. */
  sounds: string[]
  score: number
  /** Why it is offered, in a sentence. */
  reason: string
  sides: OfferSide[]
  /** The sets that go against a merger's condition. */
  exceptions: SetName[]
  revision: Revision
}

export interface RevisionOffers {
  languages: readonly number[]
  /** How many proto-sounds were looked at. */
  sounds: number
  /** The best first. */
  offers: RevisionOffer[]
}

export const offerRequests = {
  'offers.revisions': request(nothing).answers<RevisionOffers>(),
}
