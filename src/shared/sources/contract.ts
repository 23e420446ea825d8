import { z } from 'zod'
import type { SourceSplit } from '../../core/sources/splits.ts'
import { id, nothing, request } from '../request.ts'

/** One source of one language. */
export interface SourceView {
  source: string
  language: number
  /** How many forms cite it. */
  forms: number
  excluded: boolean
  /** How many rules its profile has, in the current transcription. */
  rules: number
}

export interface LanguageSplit extends SourceSplit {
  language: number
}

export const sourceRequests = {
  /** By name, and then in the order of the languages. */
  'sources.list': request(nothing).answers<SourceView[]>(),
  'sources.splits': request(z.strictObject({ language: id.optional() })).answers<LanguageSplit[]>(),
}
