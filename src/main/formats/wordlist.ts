import type { Word } from '../../core/lexicon/cognates.ts'
import {
  conceptOf,
  conceptSpeller,
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
} from '../../core/lexicon/dataset.ts'
import { analysed, isBoundary } from '../../core/phonology/segments.ts'

/** The gloss that most of a set's forms have. A wordlist glosses its forms, not its sets. */
export function commonGloss(glosses: readonly (string | undefined)[]): string | undefined {
  const groups = Map.groupBy(
    glosses.filter((gloss) => gloss && gloss !== '?'),
    (gloss) => gloss,
  )
  return [...groups].sort(([, one], [, other]) => other.length - one.length)[0]?.[0]
}

export function glossOfSet(set: DatasetSet, forms: readonly DatasetForm[]): string | undefined {
  return commonGloss(set.members.map((member) => conceptOf(forms[member.form]!)))
}

/** Whether an alignment, without its gaps, brackets and boundaries, spells the given segments. */
export function alignmentFits(alignment: Word, segments: Word): boolean {
  const sounds = (word: Word): string =>
    word
      .filter((token) => !isBoundary(token) && !['-', '(', ')'].includes(token))
      .flatMap((token) => token.split('.').map(analysed))
      .join(' ')
      .normalize('NFC')
  return sounds(alignment) === sounds(segments)
}

/** A form as a row of a wordlist. */
export interface WordlistRow {
  form: DatasetForm
  /** Its concept, else its gloss, else that of its first set, in one spelling for all rows. */
  concept: string
  memberships: { set: number; member: DatasetMember }[]
}

/** A form's own gloss, where it is not the concept of its row. */
export function ownGloss({ form, concept }: WordlistRow): string | undefined {
  return form.gloss === concept ? undefined : form.gloss
}

/**
 * The forms in the order of their sets, so that a preferred form stays first, then those in no set. Rejected
 * protoforms are left out: other tools would take them for data. Superseded ones stay, for their sources.
 */
export function wordlistRows({ forms, sets, concepts = [] }: Dataset): {
  rows: WordlistRow[]
  rejected: number
} {
  const spelled = conceptSpeller(concepts.map(({ name }) => name))
  const rows = new Map<number, WordlistRow>()
  const rejected = new Set<number>()
  for (const [set, { members, gloss }] of sets.entries()) {
    for (const member of members) {
      if (member.status === 'rejected') {
        rejected.add(member.form)
        continue
      }
      const form = forms[member.form]!
      if (!rows.has(member.form))
        rows.set(member.form, { form, concept: spelled(conceptOf(form) || (gloss ?? '')), memberships: [] })
      rows.get(member.form)!.memberships.push({ set, member })
    }
  }
  for (const [index, form] of forms.entries()) {
    if (!rows.has(index) && !rejected.has(index))
      rows.set(index, { form, concept: spelled(conceptOf(form)), memberships: [] })
  }
  return { rows: [...rows.values()], rejected: rejected.size }
}
