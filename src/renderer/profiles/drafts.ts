import { reactive } from 'vue'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import { ask } from '../app/api.ts'
import { useUnapplied } from '../typing/unapplied.ts'
import type { ProfileOwner } from '../../shared/profiles/contract.ts'

/** Each language's or source's rules as they are being edited, beside those in use. */
export interface ProfileDrafts {
  load(owner: ProfileOwner): Promise<void>
  rulesOf(owner: ProfileOwner): ProfileRule[]
  change(owner: ProfileOwner, rules: ProfileRule[]): void
  isEdited(owner: ProfileOwner): boolean
  /** The rules in use, if they have changed since the editing began. */
  changedMeanwhile(owner: ProfileOwner): ProfileRule[]
  /** Notes that these rules are in use now. Any that were typed meanwhile stay. */
  applied(owner: ProfileOwner, rules: ProfileRule[]): void
  discard(owner: ProfileOwner): void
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

const keyOf = ({ language, source }: ProfileOwner): number | string =>
  source === undefined ? language : `${language} ${source}`

export function useProfileDrafts(): ProfileDrafts {
  const unapplied = useUnapplied('profiles')
  const inUse = reactive(new Map<number | string, ProfileRule[]>())

  function rulesOf(owner: ProfileOwner): ProfileRule[] {
    const typed = unapplied.get(keyOf(owner))
    return typed === undefined ? (inUse.get(keyOf(owner)) ?? []) : (JSON.parse(typed) as ProfileRule[])
  }

  const differ = (one: ProfileRule[], other: ProfileRule[] = []): boolean =>
    JSON.stringify(filledRules(one)) !== JSON.stringify(filledRules(other))
  const isEdited = (owner: ProfileOwner): boolean =>
    unapplied.get(keyOf(owner)) !== undefined && differ(rulesOf(owner), inUse.get(keyOf(owner)))

  return {
    rulesOf,
    isEdited,
    load: async (owner) => void inUse.set(keyOf(owner), await ask('profile.get', owner)),
    change(owner, rules) {
      const text = JSON.stringify(rules)
      const applied = JSON.stringify(inUse.get(keyOf(owner)) ?? [])
      unapplied.set(
        keyOf(owner),
        text === applied ? undefined : text,
        inUse.has(keyOf(owner)) ? applied : undefined,
      )
    },
    changedMeanwhile(owner) {
      const rules = inUse.get(keyOf(owner)) ?? []
      return unapplied.isOutdated(keyOf(owner), JSON.stringify(rules)) ? rules : []
    },
    applied(owner, rules) {
      inUse.set(keyOf(owner), rules)
      const typed = isEdited(owner) ? unapplied.get(keyOf(owner)) : undefined
      unapplied.set(keyOf(owner), undefined)
      unapplied.set(keyOf(owner), typed, JSON.stringify(rules))
    },
    discard: (owner) => unapplied.set(keyOf(owner), undefined),
  }
}
