import type { Judgement, Wordlist } from '../../../core/cognates/wordlist.ts'
import { conceptSpeller } from '../../../core/lexicon/dataset.ts'
import { positedPart } from '../../../core/lexicon/evidence.ts'
import { firstReading } from '../../../core/phonology/alternatives.ts'
import { type Extent, spansOf } from '../../../core/lexicon/extent.ts'
import type { WordlistForm } from '../../../shared/lexicon/contract.ts'
import { type Sql, unpacked } from '../sql.ts'
import { inOneSet, isOnlyEntry, memberOrder, standing } from './order.ts'
import { familyOf } from './summary.ts'
import { exclusionTest } from '../sources/sources.ts'

/** What a row of `entries` is listed under: its concept, else its gloss, else that of its first set that has one. */
export const meaningOfEntry = `coalesce(entries.concept, nullif(entries.gloss, ''), (
  SELECT sets.gloss FROM memberships JOIN sets ON sets.id = set_id
  WHERE form_id = entries.id AND sets.gloss <> '' ORDER BY memberships.id LIMIT 1), '')`

export type ProjectWordlist = Omit<Wordlist, 'forms'> & { forms: WordlistForm[] }

/**
 * The project as the cognate detector takes it, in the current transcription. A concept is spelled as its first form
 * has it. The protoforms are the accepted ones of the project's proto-language, and nothing is `derived` from them yet.
 * The entries of a dictionary are left out while they are in no set and under no concept: see `isOnlyEntry`.
 */
export async function wordlistOf(sql: Sql): Promise<ProjectWordlist> {
  const family = familyOf(sql)
  const attested = new Set(
    family.languages.flatMap(({ id, reconstructed, excluded }) =>
      reconstructed || excluded || id === family.target ? [] : id,
    ),
  )

  type FormRow = Record<'id' | 'language' | 'loan', number> &
    Record<'text' | 'segments' | 'gloss' | 'meaning' | 'source', string>
  const forms = new Map<number, WordlistForm>()
  const spelled = conceptSpeller()
  const rows = sql.all<FormRow>(
    `SELECT id, language_id AS language, text, segments, gloss, loan, source, ${meaningOfEntry} AS meaning FROM entries
     WHERE NOT ${isOnlyEntry('entries')} ORDER BY id`,
  )
  const isLeftOut = exclusionTest(sql)
  await sql.each(rows, ({ id, language, text, segments, gloss, loan, source, meaning }) => {
    if (!attested.has(language) || isLeftOut(language, source)) return
    const concept = spelled(meaning.trim())
    forms.set(id, { id, language, concept, segments: unpacked(segments), loan: loan === 1, text, gloss })
  })

  const judgements: Judgement[] = []
  const members = sql.all<Extent & Record<'form' | 'set' | 'doubtful' | 'bulk', number>>(
    `SELECT form_id AS form, set_id AS "set", morpheme, spans, doubtful, judgement_origin IS 'bulk' AS bulk
     FROM memberships WHERE ${standing} ORDER BY id`,
  )
  await sql.each(members, ({ form, set, doubtful, bulk, ...extent }) => {
    const segments = forms.get(form)?.segments
    if (!segments) return
    // A part that the form no longer has is for Problems to report. The form is in the set all the same.
    const spans = spansOf(segments, extent)
    judgements.push({
      form,
      set,
      spans: spans?.length ? spans : null,
      doubtful: doubtful === 1,
      ...(bulk === 1 && { isUnreviewed: true }),
    })
  })

  const protoforms = sql.all<Extent & { set: number; text: string; segments: string }>(
    `SELECT set_id AS "set", text, segments, morpheme, spans FROM members
     WHERE language_id = ? AND status = 'accepted' AND segments <> '' ORDER BY ${memberOrder}`,
    family.target,
  )
  return {
    forms: [...forms.values()],
    judgements,
    refusals: sql
      .all<{ one: number; other: number }>(
        `SELECT form_id AS one, other_id AS other FROM refusals WHERE NOT ${inOneSet} ORDER BY id`,
      )
      .flatMap(({ one, other }) => (forms.has(one) && forms.has(other) ? [[one, other] as const] : [])),
    protoforms: [...Map.groupBy(protoforms, ({ set }) => set)].map(([set, [first]]) => ({
      set,
      segments: firstReading(positedPart({ text: first!.text, segments: unpacked(first!.segments) }, first)),
      derived: {},
    })),
    parents: Object.fromEntries(
      family.languages.flatMap(({ id, parent }) => (parent === null ? [] : [[id, parent]])),
    ),
  }
}

/** How many pairs of forms are marked as not cognate. */
export function refusalCount(sql: Sql): number {
  return sql.value<number>(`SELECT count(*) FROM refusals WHERE NOT ${inOneSet}`)!
}
