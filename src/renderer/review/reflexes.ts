import type { Word } from '../../core/cognates.ts'
import { cognatePart, isInherited, sameWord } from '../../core/evidence.ts'
import type { LanguageView, MemberView, SetView } from '../../shared/lexicon.ts'
import type { CandidateView } from '../../shared/review.ts'

/** A row of the review table: one form of a daughter. */
export interface ReflexRow {
  language: LanguageView
  member: MemberView
  attested: Word
  /** False for a loan or a declared exception, which no candidate has to derive. */
  inherited: boolean
}

export function reflexRows({ members }: SetView, daughters: readonly LanguageView[]): ReflexRow[] {
  return daughters.flatMap((language) =>
    members
      .filter(({ form, status }) => form.language === language.id && status !== 'rejected')
      .map((member) => ({
        language,
        member,
        attested: cognatePart(member.form.segments, member.morpheme),
        inherited: isInherited(member),
      })),
  )
}

/** In how many daughters a candidate predicts an attested form exactly. One variant is enough for its language. */
export function derivedCount(
  rows: readonly ReflexRow[],
  { predicted }: CandidateView,
): { derived: number; of: number } {
  const inherited = rows.filter((row) => row.inherited)
  const derived = inherited.filter(({ language, attested }) =>
    sameWord(predicted[language.id] ?? [], attested),
  )
  const languages = (some: ReflexRow[]): number => new Set(some.map(({ language }) => language.id)).size
  return { derived: languages(derived), of: languages(inherited) }
}
