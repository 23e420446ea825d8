import { computed, type ComputedRef } from 'vue'
import type { ReasonView } from '../../shared/cognates/contract.ts'
import { type Draft, groupsOf, placesOf } from '../../shared/cognates/draft.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { counted } from '../workspace/wording.ts'
import { useCognates } from './state.ts'

/** Why a piece is in its group. One that is alone is compared with the `rival`, the largest of the others. */
export interface Case {
  rival: number | null
  reasons: ReasonView[]
}

function questionsOf(draft: Draft): { piece: number; form: number; group: number[]; rival: number | null }[] {
  const groups = groupsOf(draft)
  const bySize = [...groups].sort(([, one], [, other]) => other.length - one.length)
  return draft.pieces.map(({ id, form, group }) => {
    const isAlone = groups.get(group)!.length === 1
    const rival = isAlone
      ? (bySize.find(([, pieces]) => pieces.every((each) => each.form !== form))?.[0] ?? null)
      : null
    const forms = groups.get(rival ?? group)!.map((each) => each.form)
    return { piece: id, form, group: [...new Set(forms)].filter((other) => other !== form), rival }
  })
}

/** By the id of each piece in view. */
export function useCases(): ComputedRef<Map<number, Case>> {
  const { view, draft } = useCognates()
  const found = useAnswer(
    async ({ concept, questions }) => {
      const asked = questions.map(({ form, group }) => ({ form, group }))
      const reasons = concept === undefined ? [] : await ask('cognates.reasons', { concept, asked })
      return {
        concept,
        cases: questions.map((question, index) => ({ ...question, reasons: reasons[index]! })),
      }
    },
    {
      argument: () => ({
        concept: view.value?.concept,
        questions: draft.value ? questionsOf(draft.value) : [],
      }),
    },
  )
  return computed(() => {
    const cases = found.value?.concept === view.value?.concept ? (found.value?.cases ?? []) : []
    return new Map(
      cases.flatMap(({ piece, form, rival, reasons }) => {
        const shown = draft.value?.pieces.find(({ id }) => id === piece)
        if (shown?.form !== form) return []
        const places = placesOf(shown)
        return [[piece, { rival, reasons: reasons.filter(({ segment }) => places.includes(segment)) }]]
      }),
    )
  })
}

/** "r : l : ʔ", or "p fits no correspondence with r". */
export function claimOf({ sounds, isRegular }: ReasonView): string {
  const [own, ...others] = sounds.map(({ sound }) => (sound === '-' ? '∅' : sound))
  const unlike = [...new Set(others)].filter((sound) => sound !== own)
  const theirs = unlike.length > 0 ? unlike : [own]
  return isRegular ? [own, ...theirs].join(' : ') : `${own} fits no correspondence with ${theirs.join(', ')}`
}

/** The one reason that says most: what does not fit, else the best-attested correspondence of unlike sounds. */
export function gistOf({ rival, reasons }: Case): string {
  const differs = ({ sounds }: ReasonView): number =>
    Number(sounds.some(({ sound }) => sound !== sounds[0]!.sound))
  const [telling] = reasons.toSorted(
    (a, b) => Number(a.isRegular) - Number(b.isRegular) || differs(b) - differs(a) || b.count - a.count,
  )
  if (!telling) return ''
  const gist = claimOf(telling) + (telling.isRegular ? `, as in ${counted(telling.count, 'set')}` : '')
  return rival === null ? gist : `Beside ${rival}: ${gist}`
}
