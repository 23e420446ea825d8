import type { Word } from '../lexicon/cognates.ts'
import { isStanding, type ProtoformStatus } from '../lexicon/dataset.ts'
import { sameWord } from '../lexicon/evidence.ts'

/** A set's protoform, as far as a decision on the set is concerned. */
export interface Incumbent {
  segments: Word
  status: ProtoformStatus
  /** Whether it is published or annotated. It is then superseded, where any other is replaced. */
  onRecord: boolean
}

/** The protoform that a new one would take the place of: the one that it `corrects`, else the preferred one. */
export function incumbentAmong<Form extends Incumbent>(
  protoforms: readonly Form[],
  corrects: Word = [],
): Form | undefined {
  const standing = protoforms.filter(isStanding)
  return standing.find(({ segments }) => sameWord(segments, corrects)) ?? standing[0]
}

/** The protoform that gives way when `chosen` is accepted. Choosing among rivals of equal status displaces none. */
export function displacedBy<Form extends Incumbent>(
  chosen: Word,
  protoforms: readonly Form[],
  corrects?: Word,
): Form | undefined {
  const present = protoforms.find(({ segments }) => sameWord(segments, chosen))
  if (!present || !isStanding(present)) return incumbentAmong(protoforms, corrects)
  const preferred = incumbentAmong(protoforms)
  return preferred?.status === present.status ? undefined : preferred
}
