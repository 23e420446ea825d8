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

/** More sounds than these make a claim unreadable. Its tooltip has them all. */
const mostSounds = 4

/** The sounds that answer to the form's own and differ from it, the commonest first. */
function unlikeSounds({ sounds }: ReasonView): string[] {
  const others = sounds.map(({ sound }) => sound).filter((sound) => sound !== sounds[0]!.sound)
  return [...Map.groupBy(others, (sound) => sound)]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([sound]) => sound)
}

/** "r : l : ʔ", or "p fits no correspondence with r". */
export function claimOf(reason: ReasonView): string {
  const own = reason.sounds[0]!.sound
  const unlike = unlikeSounds(reason)
  const theirs = unlike.length > 0 ? unlike : [own]
  const listed = (sounds: string[], between: string): string =>
    [...sounds.slice(0, mostSounds), ...(sounds.length > mostSounds ? '…' : '')]
      .map((sound) => (sound === '-' ? '∅' : sound))
      .join(between)
  if (reason.isRegular) return listed([own, ...theirs], ' : ')
  if (theirs.every((sound) => sound === '-')) return `${own} has no counterpart`
  return `${listed([own], '')} fits no correspondence with ${listed(theirs, ', ')}`
}

/**
 * The one reason that says most: what is regular in a form that is `sure` of its group, and else what is not. Unlike
 * sounds say more than like ones, and than gaps.
 */
export function gistOf({ rival, reasons }: Case, isSure: boolean): string {
  const isApt = ({ isRegular }: ReasonView): number => Number(isRegular === (isSure && rival === null))
  const contrasts = (reason: ReasonView): number =>
    Number(unlikeSounds(reason).some((sound) => sound !== '-'))
  const [telling] = reasons.toSorted(
    (a, b) => isApt(b) - isApt(a) || contrasts(b) - contrasts(a) || (a.isRegular ? b.count - a.count : 0),
  )
  if (!telling) return ''
  const gist = claimOf(telling) + (telling.isRegular ? `, as in ${counted(telling.count, 'set')}` : '')
  return rival === null ? gist : `Beside group ${rival}: ${gist}`
}
