// A file or a project as `urform cognates` takes it.
import type { Judgement } from '../../../core/cognates/wordlist.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { conceptOf, conceptSpeller, type Dataset, isStanding } from '../../../core/lexicon/dataset.ts'
import { spansOf, tokensCovered } from '../../../core/lexicon/extent.ts'
import type { ShownWordlist } from '../../analysis/cognates/views.ts'
import { standing } from '../../project/queries/order.ts'
import { meaningOfEntry } from '../../project/queries/wordlist.ts'
import { type Sql, unpacked } from '../../project/sql.ts'

/** Every form, also those that are not compared. `set` is the first that has it. */
export interface Listing {
  forms: {
    id: number
    code: string
    language: string
    concept: string
    text: string
    segments: Word
    set: number | null
  }[]
  /** The sets' own codes, by their ids. */
  codes: Map<number, string>
}

export function projectListing(sql: Sql): Listing {
  const forms = sql.all<Omit<Listing['forms'][number], 'segments'> & { segments: string }>(
    `SELECT entries.id, code, languages.name AS language, ${meaningOfEntry} AS concept, text, segments,
       (SELECT min(set_id) FROM memberships WHERE form_id = entries.id AND ${standing}) AS "set"
     FROM all_entries AS entries JOIN languages ON languages.id = language_id ORDER BY entries.id`,
  )
  const sets = sql.all<{ id: number; code: string }>('SELECT id, code FROM sets')
  return {
    forms: forms.map((form) => ({ ...form, segments: unpacked(form.segments) })),
    codes: new Map(sets.map(({ id, code }) => [id, code])),
  }
}

/** What `wordlistOf` would give once the dataset were imported. Ids count from 1. */
export function datasetListing({
  languages,
  target,
  forms,
  sets,
}: Dataset): Listing & { wordlist: ShownWordlist } {
  const members = sets.flatMap(({ members, gloss }, index) =>
    members.filter(isStanding).map((member) => ({ ...member, set: index + 1, gloss })),
  )
  const homes = Map.groupBy(members, ({ form }) => form)
  const spelled = conceptSpeller()
  const listed = forms.map((form, index) => {
    const meaning = conceptOf(form) || (homes.get(index)?.find(({ gloss }) => gloss)?.gloss ?? '')
    const { language, text, segments, gloss = '', loan = false } = form
    return {
      id: index + 1,
      language: language + 1,
      concept: spelled(meaning.trim()),
      text,
      segments,
      gloss,
      loan,
    }
  })
  const isCompared = (form: number): boolean => {
    const { language } = forms[form]!
    return language !== target && !languages[language]!.reconstructed && !languages[language]!.excluded
  }
  const judgements = members
    .filter(({ form }) => isCompared(form))
    .map((member): Judgement => {
      const spans = spansOf(forms[member.form]!.segments, member)
      const { form, set, doubtful = false } = member
      return { form: form + 1, set, spans: spans?.length ? spans : null, doubtful }
    })
  const protoforms = members.filter(
    ({ form, status }) => forms[form]!.language === target && status !== 'draft',
  )
  return {
    forms: listed.map((form, index) => ({
      ...form,
      code: forms[index]!.code ?? '',
      language: languages[form.language - 1]!.name,
      set: homes.get(index)?.[0]!.set ?? null,
    })),
    codes: new Map(sets.map(({ code }, index) => [index + 1, code])),
    wordlist: {
      forms: listed.filter((_, index) => isCompared(index)),
      judgements,
      refusals: [],
      protoforms: [...Map.groupBy(protoforms, ({ set }) => set)].map(([set, [first]]) => ({
        set,
        segments: tokensCovered(forms[first!.form]!.segments, first!),
        derived: {},
      })),
      parents: Object.fromEntries(
        languages.flatMap(({ parent }, index) => (parent === undefined ? [] : [[index + 1, parent + 1]])),
      ),
    },
  }
}
