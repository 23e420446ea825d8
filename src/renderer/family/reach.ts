import { isInherited } from '../../core/lexicon/evidence.ts'
import type { SetView } from '../../shared/lexicon/contract.ts'

/** The languages that tell how far back a set goes. A draft is not among them. */
export function inheritedIn({ members }: SetView): number[] {
  return members.flatMap((member) =>
    isInherited(member) && member.status === 'accepted' ? member.form.language : [],
  )
}
