import { alignPair } from '../../../core/alignment/pairwise.ts'
import { governing, type Outcome } from '../../../core/correspondences/reflexes.ts'
import { compare, type Comparison } from '../../../core/correspondences/regularity.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import { nearestReading } from '../../../core/phonology/alternatives.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import { surroundingsOf } from '../correspondences/reflexes.ts'
import { setsOf } from '../correspondences/survey.ts'

/**
 * A reflex against its own pre-form, by the `outcomes` that each proto-sound has in the other sets. Its columns are
 * numbered from `first`, so that none is taken for one of its set's.
 */
export function againstPreform(
  member: MemberView,
  start: Word,
  outcomes: (proto: string) => Outcome[],
  first: number,
): Comparison {
  const reflex = cognatePart(member.form.segments, member).filter((sound) => !isBoundary(sound))
  const columns = alignPair(nearestReading(start, [reflex]), reflex)
  const around = surroundingsOf(columns.map(([proto]) => proto ?? ''))
  const expectations = columns.flatMap(([proto, found], at) => {
    const outcome =
      proto !== null && isBoundary(proto) ? undefined : governing(outcomes(proto ?? ''), around(at))
    const column = first + at
    if (proto === null && outcome?.reflex !== found) return { column, reflex: '', recurs: true }
    return outcome ? { column, reflex: outcome.reflex, recurs: setsOf(outcome.support).length > 1 } : []
  })
  const cells = [
    ...Array<Word>(first).fill([]),
    ...columns.map(([, found]) => (found === null ? [] : [found])),
  ]
  const regular = isInherited(member) && !member.doubtful
  return compare({ member: member.id, language: member.form.language, regular, cells }, expectations)
}
