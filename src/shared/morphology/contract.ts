import type { Span } from '../../core/cognates/wordlist.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { Affix, ListedAffix } from '../../core/morphology/affixes.ts'
import type { SetName } from '../correspondences/contract.ts'
import { nothing, request } from '../request.ts'

/** What a form has dismissed when the linguist leaves it whole. */
export const partProblem = 'Only a part is cognate'

/** A cognate part that is proposed for a whole form. */
export interface PartView extends SetName {
  member: number
  form: number
  language: number
  text: string
  segments: Word
  spans: Span[]
  likely: boolean
  /** The keys of what it leaves over. */
  affixes: string[]
  /** The set's protoform, starred, and the commonest roots of its other forms. */
  cognates: string[]
  leftWhole: boolean
}

/** An affix that is listed, or that is left over in enough sets to be proposed. */
export interface AffixView extends Affix {
  key: string
  language: number
  listed: Pick<ListedAffix, 'id' | 'gloss' | 'note'> | null
  /** The forms in which it is left over: those whose part is stored, and those for which one is proposed. */
  settled: number
  offered: number
  /** Some of the first. */
  examples: string[]
}

export interface MorphologyView {
  /** The likeliest first. */
  parts: PartView[]
  /** The listed ones first, and then those with the most forms. */
  affixes: AffixView[]
}

export const morphologyRequests = {
  'morphology.find': request(nothing).answers<MorphologyView>(),
}
