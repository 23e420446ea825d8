import { analysed, morphemes } from '../phonology/segments.ts'
import type { Evidence, Word } from './cognates.ts'
import { isStanding, type ProtoformStatus } from './dataset.ts'
import type { ProtoNode } from './node.ts'

/** What matters of a set's member when it is read as evidence. */
export interface Member {
  form: { language: number; segments: Word; loan: boolean }
  morpheme: number | null
  doubtful: boolean
  exception: string | null
  status: ProtoformStatus
}

export function sameWord(left: Word, right: Word): boolean {
  return left.length === right.length && left.every((segment, index) => segment === right[index])
}

/** The sounds that a membership covers: one morpheme or the whole form, with `a/b` read as `b`. */
export function cognatePart(segments: Word, morpheme: number | null): Word {
  const part = morpheme === null ? segments : (morphemes(segments)[morpheme] ?? [])
  return part.map(analysed).filter((segment) => segment !== '')
}

/** Whether a member is held to descend by regular change. Loans and declared exceptions are not. */
export function isInherited({ form, exception, status }: Member): boolean {
  return !form.loan && exception === null && isStanding({ status })
}

/** The inherited reflexes among a set's members, by language, each language's preferred form first. */
export function evidenceOf(members: readonly Member[], { witnesses }: ProtoNode): Evidence {
  const reflexes = members
    .filter((member) => witnesses.includes(member.form.language) && isInherited(member))
    .map(({ form, morpheme }) => ({
      language: form.language,
      segments: cognatePart(form.segments, morpheme),
    }))
    .filter(({ segments }) => segments.length > 0)
  return { reflexes: reflexes.sort((left, right) => left.language - right.language) }
}

/** The protoforms among a set's members, in their order, whatever their status. */
export function protoformsAmong(
  members: readonly Member[],
  { proto }: ProtoNode,
): { segments: Word; status: ProtoformStatus }[] {
  return members
    .filter(({ form }) => form.language === proto)
    .map(({ form, morpheme, status }) => ({ segments: cognatePart(form.segments, morpheme), status }))
    .filter(({ segments }) => segments.length > 0)
}
