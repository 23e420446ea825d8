import { glossOfSenses, type Sense, unpackedSenses } from '../../../core/entries/senses.ts'
import type { EtymologicalEntry, Etymology } from '../../../core/entries/etymologies.ts'
import { Glosses, wordsOf } from '../../../core/finds/meanings.ts'
import { conceptKey, type Extra } from '../../../core/lexicon/dataset.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { loanIn, type LoanRow } from '../loans/details.ts'
import { orthographyOf } from '../queries/orthographies.ts'
import { memberOrder, standing } from '../queries/order.ts'
import { familyOf } from '../queries/summary.ts'
import { meaningOfEntry } from '../queries/wordlist.ts'
import { packed, type Sql, unpacked } from '../sql.ts'

interface Written {
  language: number
  text: string
  segments: string
}

interface FormRow extends Written, LoanRow {
  id: number
  code: string
  gloss: string
  senses: string | null
  extra: string | null
}

interface MemberRow extends Written {
  set: number
  form: number
  setGloss: string
  gloss: string
  status: string
  doubtful: number
  loan: number
}

const wordOf = ({ text }: Written): string => text.normalize().replace(/^[-=]+|[-=]+$/g, '')
const meaningsOf = ({ gloss }: FormRow): Set<string> =>
  new Set(gloss.split(/[;,]/).map(conceptKey).filter(Boolean))

/** A gloss that the linguist has changed takes the place of the only sense's. */
function sensesOf({ senses: stored, gloss }: FormRow): Sense[] {
  const senses = unpackedSenses(stored) ?? []
  return senses.length > 1 || gloss === glossOfSenses(senses) ? senses : [{ ...senses[0], gloss }]
}

/**
 * A language's forms as they were entered, whichever transcription is current, each with its etymologies. A form
 * that the language's dictionary has too, with the same text and a meaning in common, gives its own to that entry.
 */
export async function etymologicalEntries(sql: Sql, language: number): Promise<EtymologicalEntry[]> {
  const family = familyOf(sql)
  const names = new Map(family.languages.map(({ id, name }) => [id, name]))
  const isProto = (id: number): boolean =>
    id === family.target || family.languages.some((each) => each.id === id && each.reconstructed)
  const ancestors = family.ancestorsOf(language)
  const unspaced = ({ language: id, text, segments }: Written): string => {
    const word = unpacked(segments)
    return word.length > 1 && text.replace(/^\*\s*/, '') === packed(word)
      ? write(word, orthographyOf(sql, id))
      : text
  }
  const cited = (form: Written): string => (isProto(form.language) ? starred(unspaced(form)) : unspaced(form))

  const members = sql.all<MemberRow>(
    `SELECT set_id AS "set", form_id AS form, language_id AS language, text, segments, gloss, status, doubtful, loan,
       (SELECT gloss FROM sets WHERE id = set_id) AS setGloss
     FROM all_members WHERE ${standing} AND set_id IN (SELECT set_id FROM all_members WHERE language_id = ?)
     ORDER BY (SELECT position FROM languages WHERE id = language_id), ${memberOrder}`,
    language,
  )
  const [bySet, byForm] = [Map.groupBy(members, ({ set }) => set), Map.groupBy(members, ({ form }) => form)]

  function descentOf({ set, setGloss, doubtful, loan }: MemberRow): Etymology[] {
    const all = bySet.get(set)!.filter(({ status }) => status === 'accepted')
    const cognates = all
      .filter(
        (member) => member.language !== language && !ancestors.includes(member.language) && !member.loan,
      )
      .map(
        (member) =>
          `${names.get(member.language)} ${cited(member)}${member.gloss && member.gloss !== setGloss ? ` ‘${member.gloss}’` : ''}${member.doubtful ? ' (doubtful)' : ''}`,
      )
    const comment = [
      doubtful && 'Doubtful.',
      loan && 'Borrowed, not inherited.',
      cognates.length > 0 && `Compare ${cognates.join(', ')}.`,
    ]
      .filter(Boolean)
      .join(' ')
    const protoforms = ancestors.flatMap(
      (ancestor) => all.find((member) => member.language === ancestor) ?? [],
    )
    if (protoforms.length === 0)
      return cognates.length > 0 ? [{ type: 'proto', source: '', gloss: setGloss, comment }] : []
    return protoforms.map((protoform, at) => ({
      type: 'proto',
      source: names.get(protoform.language)!,
      form: cited(protoform),
      gloss: protoform.gloss || setGloss,
      ...(at === 0 && { comment }),
    }))
  }

  function etymologiesOf(form: FormRow): Etymology[] {
    const { loan, donor = '', sourceForm, stratum } = loanIn(form)
    const borrowing: Etymology[] = loan
      ? [{ type: 'borrowed', source: donor, form: sourceForm, comment: stratum && `Stratum: ${stratum}` }]
      : []
    return [...borrowing, ...(byForm.get(form.id) ?? []).flatMap(descentOf)]
  }

  // A protoform that is only a draft or a record is no word of its language.
  const forms = sql.all<FormRow>(
    `SELECT entries.id, language_id AS language, code, senses, extra, loan, donor, source_form, stratum, text, segments,
       coalesce(nullif(gloss, ''), ${meaningOfEntry}) AS gloss
     FROM forms AS entries JOIN transcripts ON transcripts.id = (SELECT min(id) FROM transcripts WHERE form_id = entries.id)
     WHERE language_id = ? AND coalesce((SELECT max(status = 'accepted') FROM memberships WHERE form_id = entries.id), 1)
     ORDER BY senses IS NULL, entries.id`,
    language,
  )
  const glosses = new Glosses(forms.map(({ gloss }) => wordsOf(gloss)))
  const entries: EtymologicalEntry[] = []
  const listed = new Map<string, { form: FormRow; entry: EtymologicalEntry }[]>()
  await sql.each(forms, (form) => {
    const text = unspaced(form)
    const word = wordOf({ ...form, text })
    const homonyms = listed.get(word) ?? []
    const twin =
      form.senses === null &&
      (homonyms.find((other) => !meaningsOf(other.form).isDisjointFrom(meaningsOf(form))) ??
        homonyms.find(
          ({ form: other }) => other.senses && glosses.overlap(wordsOf(other.gloss), wordsOf(form.gloss)),
        ))
    const entry = twin
      ? twin.entry
      : {
          code: form.senses ? form.code : '',
          text,
          senses: sensesOf(form),
          extra: JSON.parse(form.extra ?? '{}') as Extra,
          etymologies: [],
        }
    const all = [...entry.etymologies, ...etymologiesOf(form)]
    entry.etymologies = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()]
    if (twin) return
    entries.push(entry)
    listed.set(word, [...homonyms, { form, entry }])
  })
  return entries
}
