import type { Word } from '../../../core/lexicon/cognates.ts'
import { alignPair } from '../../../core/alignment/pairwise.ts'

/** A reflex, with the stretch of the protoform that stands for its start, each of its segments, and its end. */
export interface Example {
  reflex: Word
  labels: readonly Word[]
}

/**
 * Labels a reflex from its alignment with the protoform (Ciobanu & Dinu 2018). A proto-segment without a partner
 * joins the label before it, or the end's if nothing follows. French "sel" from "salem" is labelled ∅, s, a, l, em.
 */
export function exampleOf(reflex: Word, protoform: Word): Example {
  const labels: string[][] = [[]]
  for (const [segment, ancestor] of alignPair(reflex, protoform)) {
    if (segment === null && labels.length === reflex.length + 1) labels.push([])
    if (segment !== null) labels.push([])
    if (ancestor !== null) labels.at(-1)!.push(ancestor)
  }
  if (labels.length === reflex.length + 1) labels.push([])
  return { reflex, labels }
}

/** A word as a key for maps. A segment may hold any printable character. */
export function keyOf(word: Word): string {
  return word.join('\0')
}
