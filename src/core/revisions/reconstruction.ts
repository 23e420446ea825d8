import type { Span } from '../cognates/wordlist.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import { tally } from '../correspondences/tally.ts'
import type { ProtoNode } from '../family/node.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Origin } from '../lexicon/dataset.ts'
import { optionsOf } from '../phonology/alternatives.ts'
import type { FeatureTable } from '../phonology/features.ts'
import { analysed, isBoundary } from '../phonology/segments.ts'
import type { Correspondence } from './revision.ts'
import type { Stages } from './stages.ts'

/** All that a revision changes at a node. Each segment of a protoform stays or becomes one other. */
export interface Reconstruction {
  /** As `withOpenPlaces` gives them: each protoform that stands, by the form's id, and each pre-form, by its `preformKey`. */
  protoforms: ReadonlyMap<number, Word>
  postulates: readonly Postulate[]
  /** By language, the laws from its parent. */
  laws: ReadonlyMap<number, string>
}

/** What the daughters have where a protoform has one of its segments. */
export interface Place {
  reflexes: Correspondence
  /** The pattern that they follow, with the id of what is postulated of it. */
  pattern: Correspondence | null
  postulate: number | null
  environment: Record<'preceding' | 'following', string>
  /** For a protoform that the patterns gave, the correspondence that it goes by. */
  signature?: Correspondence
}

export interface Reflex {
  set: number
  reflex: Word
  preform?: number
}

/** What a reflex is derived from, among the `sets` of an `Attestation`. */
export const startOf = ({ set, preform }: Omit<Reflex, 'reflex'>): number => preform ?? set

/** A protoform, with the first of its sets. */
export interface FormOnRecord {
  set: number
  name: string
  published: boolean
}

/** The protoform that a set's derivations start from. */
export interface Start {
  name: string
  form: number
  /** Its cognate part; null for all of it. */
  spans: readonly Span[] | null
}

/** A revision supersedes such a protoform, and rewrites any other. */
export const isPublished = ({ origin, source }: { origin: Origin; source: string }): boolean =>
  origin === 'imported' || source !== ''

/** What a revision leaves as it is, and is judged by. */
export interface Attestation {
  node: ProtoNode
  forms: ReadonlyMap<number, FormOnRecord>
  /** A reflex's own pre-form counts as a set. */
  sets: ReadonlyMap<number, Start>
  /** By witness, its inherited reflexes in those sets. */
  reflexes: ReadonlyMap<number, readonly Reflex[]>
  /** The segments of a language below the node. */
  soundsOf(language: number): Iterable<string>
  /** Whether any other language has a segment. */
  isUsedElsewhere(segment: string): boolean
  /** By protoform and segment. It takes the alignments, so it is asked for only if needed. */
  places(): ReadonlyMap<number, readonly (Place | undefined)[]>
  features(): FeatureTable
  /** What is known already of the laws that lead to a language. */
  stagesOf(language: number): Stages
}

/** The sounds that a segment stands for: itself, or each that it leaves open. */
export const soundsIn = (token: string): string[] =>
  token === '' || isBoundary(token)
    ? []
    : optionsOf(analysed(token)).flatMap((option) => option.map((sound) => sound.normalize()))

/** Each proto-sound with the number of protoforms that have it, which is 0 for one that only a pattern has. */
export function inventoryOf({ protoforms, postulates }: Omit<Reconstruction, 'laws'>): Map<string, number> {
  const assigned = postulates
    .flatMap((postulate) => [postulate, ...postulate.splits])
    .flatMap(({ proto }) => (proto ?? '').split(' ').flatMap(soundsIn))
  const inventory = new Map([
    ...assigned.map((sound) => [sound, 0] as const),
    ...tally([...protoforms.values()].flatMap((word) => [...new Set(word.flatMap(soundsIn))])),
  ])
  return inventory
}
