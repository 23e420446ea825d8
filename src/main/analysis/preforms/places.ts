import { alignPair } from '../../../core/alignment/pairwise.ts'
import { signatureOf } from '../../../core/correspondences/postulates.ts'
import { environmentWithin, type Site, typicalSound } from '../../../core/correspondences/sites.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart } from '../../../core/lexicon/evidence.ts'
import type { Place } from '../../../core/revisions/reconstruction.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'

/** For each segment of a pre-form, what its reflex has there. Where the set's protoform has the same sound, its reflexes speak too. */
export function placesOfPreform(
  member: MemberView,
  preform: Word,
  sites: readonly Site[],
  languages: readonly number[],
): Place[] {
  const own = alignPair(preform, cognatePart(member.form.segments, member)).filter(
    ([sound]) => sound !== null,
  )
  const soundAt = (site: Site): string => site.proto ?? typicalSound(site)
  const sounded = sites.filter(soundAt)
  let next = 0
  const shared = alignPair(preform, sounded.map(soundAt)).flatMap(([sound, usual]) => {
    const site = usual === null ? undefined : sounded[next++]
    return sound === null ? [] : [site && sound === usual ? signatureOf(site.sounds, languages).reflexes : {}]
  })
  return own.map(([, reflex], at) => ({
    reflexes: { ...shared[at], [member.form.language]: reflex ?? '' },
    pattern: null,
    postulate: null,
    environment: environmentWithin(preform, at),
  }))
}
