import type { ProtoNode } from '../family/node.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Member } from '../lexicon/evidence.ts'
import { covers, spansOf } from '../lexicon/extent.ts'
import { analysed, isBoundary } from '../phonology/segments.ts'
import { Scores } from './scores.ts'
import { alignDaughters, completeSet, unalignedSet } from './sets.ts'

/**
 * By member, the places of its segments that a set's kept alignment sets aside. A reflex without a row is fitted in by
 * sound classes alone, so that the answer rests on this set only. A protoform without one stays as it was accepted.
 */
export function asideIn(
  set: { id: number; members: readonly (Member & { id: number })[] },
  alignments: ReadonlyMap<number, Word>,
  node: ProtoNode,
): Map<number, number[]> {
  const [scores, words] = [new Scores(), unalignedSet(set, alignments, node)]
  const { rows, protoform, aside } = completeSet(
    scores,
    { ...words, protoform: words.protoform?.kept ? words.protoform : null },
    alignDaughters(scores, words.daughters),
  )
  const found = new Map<number, number[]>()
  for (const { member: id, cells } of protoform ? [...rows, protoform] : rows) {
    const member = set.members.find((each) => each.id === id)!
    const { segments } = member.form
    const spans = spansOf(segments, member)
    const isAside = cells.flatMap((cell, column) =>
      cell.filter((sound) => !isBoundary(sound)).map(() => aside[column]),
    )
    const places = [...segments.keys()]
      .filter(
        (at) => (!spans || covers(spans, at)) && !isBoundary(segments[at]!) && analysed(segments[at]!) !== '',
      )
      .filter((_, sound) => isAside[sound])
    if (places.length > 0) found.set(id, places)
  }
  return found
}
