import { joinCell } from '../../core/lexicon/typing.ts'
import { isStanding } from '../../core/lexicon/dataset.ts'
import { isPartial } from '../../core/lexicon/extent.ts'
import type { Column } from '../../shared/lexicon/edits.ts'
import type { MemberView, SetView } from '../../shared/lexicon/contract.ts'

/** The members that a language's cell shows: those that stand. */
export function membersIn(set: SetView, language: number): MemberView[] {
  return set.members.filter((member) => member.form.language === language && isStanding(member))
}

/** A cell as it is shown. */
export function shownText(set: SetView, column: Column): string {
  if (typeof column === 'string') return set[column]
  return membersIn(set, column)
    .map(({ form }) => form.text)
    .join('; ')
}

/** A cell as it is edited and copied. A proposal is never part of it. */
export function cellText(set: SetView, column: Column): string {
  if (typeof column === 'string') return set[column]
  return joinCell(membersIn(set, column).map(({ form }) => form.text))
}

/** Whether there is more to show of a member than its text. */
export function isMarked({
  form,
  doubtful,
  exception,
  status,
  preform,
  isLeftOut,
  ...extent
}: MemberView): boolean {
  const isPlain = !form.loan && !preform && !isLeftOut && form.transcript === 'own'
  return !isPlain || doubtful || isPartial(extent) || exception !== null || status !== 'accepted'
}

/** How a set is named in a sentence. */
export function setName({ code, gloss }: Pick<SetView, 'code' | 'gloss'>): string {
  return gloss === '' ? `set ${code}` : `${code} ‘${gloss}’`
}
