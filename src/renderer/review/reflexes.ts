import type { ProtoNode } from '../../core/family/node.ts'
import type { Family } from '../../core/family/tree.ts'
import { type Derivation, derivationFor } from '../../core/laws/derive.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { isStanding } from '../../core/lexicon/dataset.ts'
import { isInherited, reflexPart, sameWord, speaking, standsApart } from '../../core/lexicon/evidence.ts'
import type { LanguageView, MemberView, SetView } from '../../shared/lexicon/contract.ts'
import type { CandidateView } from '../../shared/review/contract.ts'

/** A row of the review table: one reflex of a daughter. */
export interface ReflexRow {
  language: LanguageView
  member: MemberView
  /** Of every form with this reflex: a morpheme may recur in many compounds. */
  texts: string[]
  attested: Word
  /** False for a loan, a declared exception or a reflex with its own pre-form, which no candidate has to derive. */
  inherited: boolean
}

export function reflexRows({ members }: SetView, daughters: readonly LanguageView[]): ReflexRow[] {
  const reflexOf = (member: MemberView): Word =>
    reflexPart(
      member,
      daughters.some(({ id, reconstructed }) => reconstructed && id === member.form.language),
    )
  const standing = (member: MemberView): string =>
    JSON.stringify([reflexOf(member), member.form.loan, member.exception, member.doubtful, member.preform])
  return daughters.flatMap((language) => {
    const own = members.filter((member) => member.form.language === language.id && isStanding(member))
    return [...Map.groupBy(own, standing).values()].map((alike) => ({
      language,
      member: alike[0]!,
      texts: alike.map(({ form }) => form.text),
      attested: reflexOf(alike[0]!),
      inherited: isInherited(alike[0]!) && !standsApart(alike[0]!),
    }))
  })
}

/** The rows that speak for a set among the children of one node. */
export interface RowGroup {
  parent: number | null
  /** `spokenFor` are the rows of the languages that a row's own language stands for. Its last row has them. */
  rows: (ReflexRow & { spokenFor: ReflexRow[] })[]
}

/** The node's own children first, then each subgroup in the order of the tree. */
export function rowGroups(set: SetView, family: Family<LanguageView>, node: ProtoNode): RowGroup[] {
  const witnesses = family.languages.filter(({ id }) => node.witnesses.includes(id))
  const heard = speaking(set.members, node)
  const rows = reflexRows({ ...set, members: heard }, witnesses)
  const silent = reflexRows(
    { ...set, members: set.members.filter((member) => !heard.includes(member)) },
    witnesses,
  )
  const order = family.nodes.map(({ id }) => id)
  const groups = Map.groupBy(rows, ({ language }) => node.parents[language.id] ?? null)
  return [...groups]
    .sort(([left], [right]) => order.indexOf(left ?? 0) - order.indexOf(right ?? 0))
    .map(([parent, sisters]) => ({
      parent,
      rows: sisters.map((row, index) => ({
        ...row,
        spokenFor:
          sisters[index + 1]?.language === row.language
            ? []
            : silent.filter(({ language }) => family.ancestorsOf(language.id).includes(row.language.id)),
      })),
    }))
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

/** In each language, the derivation from that reading of a candidate which gives its reflex, if any does. */
export function derivationsFor(
  members: readonly MemberView[],
  byLanguage: Record<number, Derivation>,
): Record<number, Derivation> {
  const reflexesIn = (language: number): Word[] =>
    members.filter(({ form }) => form.language === language).map((member) => reflexPart(member, false))
  return Object.fromEntries(
    Object.entries(byLanguage).map(([language, derivation]) => [
      language,
      derivationFor(derivation, reflexesIn(Number(language))),
    ]),
  )
}
