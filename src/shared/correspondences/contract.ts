import { z } from 'zod'
import type { Span } from '../../core/cognates/wordlist.ts'
import { type Aspect, aspects } from '../../core/correspondences/environments.ts'
import type { Postulate } from '../../core/correspondences/postulates.ts'
import type { Sounds } from '../../core/correspondences/sites.ts'
import type { Suggestion } from '../../core/correspondences/suggesting.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { syllableParts } from '../../core/tones/syllables.ts'
import type { EditResult } from '../lexicon/contract.ts'
import { id, nothing, request, typed, word } from '../request.ts'
import type { Preform } from '../../core/preforms/preform.ts'

/** A sound is its segments joined by spaces. The empty one is a gap or, as a proto-sound, an insertion. */
const sound = z.string().max(200)
const patternKey = typed
const limit = z.int().positive()

export interface SetName {
  set: number
  /** Its gloss, else its code. */
  name: string
}

export interface PatternView {
  key: string
  /** In the order of the list's `languages`; several where patterns were merged. */
  variants: Sounds[]
  /** In the field's notation, or “elsewhere”, for the parts of a split pattern. */
  condition: string | null
  proto: string | null
  suggestion: Suggestion
  sets: number
  /** Its sites that differ from it in some language. */
  irregular: number
  /** The sets that lack only this pattern. */
  completes: number
  /** Its commonest environments. */
  environments: string[]
  /** Whether a pattern with another proto-sound, or with none yet, is in complementary distribution with it. */
  complementary: boolean
}

export interface Progress {
  /** The sets with forms in two languages or more, and those of them whose patterns are all assigned. */
  sets: number
  complete: number
  /** Those of the sets that have an accepted protoform, and those of the rest that are complete. */
  reconstructed: number
  drafted: number
  patterns: number
  assigned: number
  drafts: number
  /** The sets whose draft is missing or is no longer what the patterns give. */
  outdated: number
}

export type Coverage = Pick<Progress, 'sets' | 'complete' | 'reconstructed' | 'drafted' | 'assigned'>

export interface PatternList {
  languages: readonly number[]
  progress: Progress
  total: number
  /** Open ones first, the most useful leading. */
  patterns: PatternView[]
}

/** A set as one of a pattern's examples. */
export interface SiteView extends SetName {
  column: number
  aside: readonly boolean[]
  /** By the list's `languages`: the form in its columns, or null. */
  forms: (string[] | null)[]
  /** The positions of the languages that differ from the pattern. */
  deviant: number[]
  /** The proto-sound of each of the set's sites; null where it is unassigned. */
  draft: { column: number; proto: string | null }[]
  accepted: Word | null
}

export interface PatternDetails {
  /** A tone goes by its syllable, and not by its neighbours. */
  isTonal: boolean
  pattern: PatternView
  merged: boolean
  contexts: Record<Aspect, { context: string; count: number }[]>
  /** The patterns most like it. `complement` says how the two divide their environments, if they do. */
  similar: { pattern: PatternView; complement: { condition: string; conditionsOther: boolean } | null }[]
  totalSites: number
  sites: SiteView[]
}

export const patternChange = z.discriminatedUnion('kind', [
  /** `proto` is as typed; null takes the assignment back. */
  z.strictObject({ kind: z.literal('assign'), pattern: patternKey, proto: sound.nullable() }),
  /** Changes a proto-sound in every pattern that has it. */
  z.strictObject({ kind: z.literal('rename'), from: sound, to: sound }),
  /** Assigns its suggestion to every open pattern with at least `least` sets. */
  z.strictObject({ kind: z.literal('suggest'), least: limit }),
  z.strictObject({
    kind: z.literal('split'),
    pattern: patternKey,
    condition: z.strictObject({ side: z.enum(aspects), contexts: z.array(sound).min(1).max(500) }),
  }),
  z.strictObject({ kind: z.literal('unsplit'), pattern: patternKey }),
  z.strictObject({ kind: z.literal('merge'), pattern: patternKey, other: patternKey }),
  z.strictObject({ kind: z.literal('unmerge'), pattern: patternKey }),
  /** Makes an irregular site a pattern of its own. */
  z.strictObject({ kind: z.literal('detach'), set: id, column: z.int().nonnegative() }),
  /** Brings every draft up to date. */
  z.strictObject({ kind: z.literal('renew') }),
  /** Accepts the up-to-date drafts of the sets that are at least this regular. */
  z.strictObject({ kind: z.literal('accept'), regularity: z.number().min(0).max(1) }),
])
export type PatternChange = z.output<typeof patternChange>

/**
 * What a change means for a set. `draft`: its draft is made, changed or removed. `offer`: its accepted protoform came
 * from the patterns, and changes only on request. `kept`: its protoform stays. `accept`: its draft is accepted.
 */
export type Effect = 'draft' | 'offer' | 'kept' | 'accept'

export interface ChangePreview {
  label: string
  /** As it would be afterwards. */
  progress: Coverage
  counts: Record<Effect, number>
  /** Whether it would alter or remove a draft, or contradict an accepted protoform that the patterns once gave. */
  alters: boolean
  sets: (SetName & { effect: Effect; before: Word | null; after: Word | null })[]
}

export interface ConditionedReflex {
  reflex: string
  /** In the field's notation; null for the reflex found elsewhere. */
  condition: string | null
  /** The sets that have it there, and those that have only other reflexes there. */
  count: number
  exceptions: number
}

/** Proto-sounds by languages. */
export interface CorrespondenceTable {
  languages: readonly number[]
  /** How many sets count by their accepted protoform, and how many by their assigned patterns. */
  sources: { protoforms: number; patterns: number }
  /** In phonetic order, and last the insertions. `reflexes` follows `languages`, the commonest first. */
  rows: { proto: string; sets: number; assigned: boolean; reflexes: ConditionedReflex[][] }[]
}

export interface ReflexSets {
  reflex: string
  count: number
  sets: SetName[]
}

/** A reflex in its environment, with the other reflexes found there. */
export interface OutcomeView extends ReflexSets {
  condition: string | null
  total: number
  rivals: ReflexSets[]
}

/** The correspondence behind one segment, counted over the accepted protoforms of other sets. */
export interface SegmentView extends OutcomeView {
  proto: string
}

export interface IrregularForm {
  member: number
  form: number
  language: number
  segments: Word
  /** Its cognate part; null for the whole form. */
  spans: readonly Span[] | null
  cells: { expected: string; found: string }[]
  loan: boolean
  exception: string | null
  /** What it is held against in place of the set's protoform. */
  preform?: Preform
}

export interface IrregularSet extends SetName {
  regularity: number | null
  /** How many of its sounds follow a correspondence that no other set has. */
  unparalleled: number
  protoform: Word | null
  /** Whether the forms are held against an accepted protoform, and not against the patterns. */
  accepted: boolean
  forms: IrregularForm[]
}

/** The forms of one language that have the same sound for the same expected one. */
export interface DeviationGroup {
  key: string
  /** Null for the forms that are in no such group. The `agreeing` languages mostly have the found sound in these sets too. */
  deviation: { language: number; expected: string; found: string; agreeing: number[] } | null
  total: number
  forms: (IrregularForm & SetName)[]
}

export const patternQuery = z.strictObject({
  show: z.enum(['all', 'open', 'assigned', 'complementary']).default('all'),
  /** Where in the syllable most of a pattern's sites are. */
  part: z.enum(syllableParts).optional(),
  /** A reflex, or with an asterisk a proto-sound. */
  search: typed.default(''),
  limit: limit.default(100),
})

export const irregularQuery = z.strictObject({
  /** `sets` lists every set, with or without irregular forms. */
  show: z.enum(['unexplained', 'explained', 'sets']).default('unexplained'),
  language: id.optional(),
  limit: limit.default(50),
})

export const correspondenceRequests = {
  'correspondences.patterns': request(patternQuery).answers<PatternList>(),
  /** Null if the pattern is gone. */
  'correspondences.pattern': request(
    z.strictObject({ key: patternKey, limit }),
  ).answers<PatternDetails | null>(),
  'correspondences.preview': request(
    z.strictObject({ change: patternChange, limit }),
  ).answers<ChangePreview>(),
  /** One step of the history, drafts included. `offered` changes the protoforms with the effect `offer` too. */
  'correspondences.change': request(
    z.strictObject({ change: patternChange, offered: z.boolean().default(false) }),
  ).answers<EditResult>(),
  'correspondences.table': request(nothing).answers<CorrespondenceTable>(),
  'correspondences.outcomes': request(z.strictObject({ proto: sound, language: id })).answers<
    OutcomeView[]
  >(),
  /** The least regular sets first. */
  'correspondences.irregular': request(irregularQuery).answers<{
    total: number
    forms: number
    sets: IrregularSet[]
  }>(),
  /** `opened` says how many forms to give of some groups, by their keys. */
  'correspondences.deviations': request(
    z.strictObject({
      explained: z.boolean(),
      language: id.optional(),
      limit,
      opened: z.record(z.string(), limit),
    }),
  ).answers<{ total: number; forms: number; sets: number; groups: DeviationGroup[] }>(),
  /** Null if `position` is no sound of `reflex`. */
  'correspondences.segment': request(
    z.strictObject({ set: id, protoform: word, language: id, reflex: word, position: z.int().nonnegative() }),
  ).answers<SegmentView | null>(),
}

/** A change to the patterns, with what it does to the drafts. */
export interface PatternEdit {
  postulates: Postulate[]
  /** Each makes a draft, or changes `old`, or for null `segments` removes it. */
  drafts: { set: number; old: { member: number; form: number } | null; segments: Word | null }[]
  /** The drafts to accept, by their memberships. */
  accepted: number[]
}
