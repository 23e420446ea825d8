import { reactive } from 'vue'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import { ask } from '../app/api.ts'
import { useUnapplied } from '../typing/unapplied.ts'

/** Each language's rules as they are being edited, beside those in use. */
export interface ProfileDrafts {
  load(language: number): Promise<void>
  rulesOf(language: number): ProfileRule[]
  change(language: number, rules: ProfileRule[]): void
  isEdited(language: number): boolean
  /** The rules in use, if they have changed since the editing began. */
  changedMeanwhile(language: number): ProfileRule[]
  /** Notes that these rules are in use now. Any that were typed meanwhile stay. */
  applied(language: number, rules: ProfileRule[]): void
  discard(language: number): void
}

export function filledRules(rules: readonly ProfileRule[]): ProfileRule[] {
  return rules
    .map(({ grapheme, output, left, right }) => ({
      grapheme: grapheme.trim(),
      output,
      ...(left?.trim() && { left: left.trim() }),
      ...(right?.trim() && { right: right.trim() }),
    }))
    .filter(({ grapheme }) => grapheme)
}

export function useProfileDrafts(): ProfileDrafts {
  const unapplied = useUnapplied('profiles')
  const inUse = reactive(new Map<number, ProfileRule[]>())

  function rulesOf(language: number): ProfileRule[] {
    const typed = unapplied.get(language)
    return typed === undefined ? (inUse.get(language) ?? []) : (JSON.parse(typed) as ProfileRule[])
  }

  const differ = (one: ProfileRule[], other: ProfileRule[] = []): boolean =>
    JSON.stringify(filledRules(one)) !== JSON.stringify(filledRules(other))
  const isEdited = (language: number): boolean =>
    unapplied.get(language) !== undefined && differ(rulesOf(language), inUse.get(language))

  return {
    rulesOf,
    isEdited,
    load: async (language) => void inUse.set(language, await ask('profile.get', language)),
    change(language, rules) {
      const text = JSON.stringify(rules)
      const applied = JSON.stringify(inUse.get(language) ?? [])
      unapplied.set(language, text === applied ? undefined : text, inUse.has(language) ? applied : undefined)
    },
    changedMeanwhile(language) {
      const rules = inUse.get(language) ?? []
      return unapplied.isOutdated(language, JSON.stringify(rules)) ? rules : []
    },
    applied(language, rules) {
      inUse.set(language, rules)
      const typed = isEdited(language) ? unapplied.get(language) : undefined
      unapplied.set(language, undefined)
      unapplied.set(language, typed, JSON.stringify(rules))
    },
    discard: (language) => unapplied.set(language, undefined),
  }
}
