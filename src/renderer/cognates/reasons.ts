import { computed, type ComputedRef } from 'vue'
import { kindOfSound, soundFor } from '../../core/cognates/corpus.ts'
import { counted } from '../../core/counted.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { spell } from '../../core/phonology/segments.ts'
import type { ReasonView } from '../../shared/cognates/contract.ts'
import { groupsOf } from '../../shared/cognates/draft.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useCognates } from './state.ts'

/** Why a piece is in its group. One that is alone is compared with the group whose number is `rival`. */
export interface Case {
  rival: number | null
  reasons: ReasonView[]
}

/** By the id of each piece in view. A group has none from when it changes until its reasons have come. */
export function useCases(): ComputedRef<Map<number, Case>> {
  const { view, draft } = useCognates()
  const shown = computed(() =>
    [...(draft.value ? groupsOf(draft.value) : [])].map(([number, pieces]) => ({
      number,
      ids: pieces.map(({ id }) => id),
      parts: pieces.map(({ form, spans }) => ({ form, spans })),
    })),
  )
  const found = useAnswer(
    async ({ concept, groups }) => {
      if (concept === undefined) return null
      const cases = await ask('cognates.reasons', { concept, groups: groups.map(({ parts }) => parts) })
      return new Map(
        groups.map((group, index) => [
          JSON.stringify(group),
          cases[index]!.map(({ rival, reasons }) => ({
            rival: rival === null ? null : groups[rival]!.number,
            reasons,
          })),
        ]),
      )
    },
    { argument: () => ({ concept: view.value?.concept, groups: shown.value }) },
  )
  return computed(
    () =>
      new Map(
        shown.value.flatMap(
          (group) =>
            found.value?.get(JSON.stringify(group))?.map((each, at) => [group.ids[at]!, each] as const) ?? [],
        ),
      ),
  )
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
 * sounds say more than like ones, and than gaps; consonants more than vowels, and those more than tones.
 */
export function gistOf({ rival, reasons }: Case, isSure: boolean): string {
  const isApt = ({ isRegular }: ReasonView): number => Number(isRegular === (isSure && rival === null))
  const contrasts = (reason: ReasonView): number =>
    Number(unlikeSounds(reason).some((sound) => sound !== '-'))
  const weight = ({ sounds }: ReasonView): number => 2 - kindOfSound(soundFor(sounds[0]!.sound))
  const [telling] = reasons.toSorted(
    (a, b) =>
      isApt(b) - isApt(a) ||
      contrasts(b) - contrasts(a) ||
      weight(b) - weight(a) ||
      (a.isRegular ? b.count - a.count : 0),
  )
  if (!telling) return ''
  const gist =
    claimOf(telling) +
    (telling.isRegular && telling.count > 0 ? `, as in ${counted(telling.count, 'set')}` : '')
  return rival === null ? gist : `Beside group ${rival}: ${gist}`
}

export const starred = (protoform: Word): string => `*${spell(protoform)}`
