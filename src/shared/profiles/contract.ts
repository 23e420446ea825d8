import { z } from 'zod'
import type { Orthography } from '../../core/profiles/orthography.ts'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import { id, nothing, request, typed } from '../request.ts'

const context = z.string().max(1000).optional()
const rules = z
  .array(
    z.strictObject({
      grapheme: z.string().min(1).max(1000),
      output: z.string().max(1000),
      left: context,
      right: context,
    }),
  )
  .max(100_000)
/** Whose profile it is: a language's, or that of one of its sources. */
const owner = z.strictObject({ language: id, source: typed.optional() })
export type ProfileOwner = z.infer<typeof owner>
export const profile = owner.extend({ rules, replacesGiven: z.boolean().optional() })

/** What a profile would make of a language's forms. */
export interface ProfileTrial {
  forms: number
  /** Forms that were typed as segments, with spaces. A profile leaves them alone. */
  segmented: number
  /** Forms that the linguist or their source has cut otherwise. They change only with `replacesGiven`. */
  given: number
  /** The graphemes without a rule, the most frequent first, with the number of forms that have them. */
  unknown: { grapheme: string; count: number; examples: string[] }[]
  /** The forms whose segments would change. */
  changes: { text: string; before: string; after: string }[]
}

export const profileRequests = {
  /** No rules if the language has no profile. */
  'profile.get': request(owner).answers<ProfileRule[]>(),
  /** How each witness of the node in view is written. */
  'profile.orthographies': request(nothing).answers<Map<number, Orthography>>(),
  'profile.draft': request(owner).answers<ProfileRule[]>(),
  'profile.try': request(profile).answers<ProfileTrial>(),
  'profile.load': request(nothing).answers<{ rules: ProfileRule[]; warnings: string[] } | null>(),
  /** Answers with the path. */
  'profile.save': request(profile).answers<string | null>(),
}
