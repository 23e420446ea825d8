import { readAlignment } from '../../../core/alignment/notation.ts'
import { withOpenPlaces } from '../../../core/lexicon/brackets.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Written } from '../../../core/lexicon/corrections.ts'
import type { Origin, ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { type Extent, spansOf } from '../../../core/lexicon/extent.ts'
import { analysed } from '../../../core/phonology/segments.ts'
import { isPublished } from '../../../core/revisions/reconstruction.ts'
import { rewritten } from '../../../core/revisions/writing.ts'
import type { RevisionEdit } from '../../../shared/revisions/contract.ts'
import { memberOrder, standing } from '../queries/order.ts'
import { orthographyOf } from '../queries/orthographies.ts'
import { type Sql, unpacked } from '../sql.ts'
import { setStatus } from './decisions.ts'
import { orderMembers, removeForm, retypeForm, segmenterOf } from './forms.ts'

interface Stored extends Extent {
  id: number
  set_id: number
  form_id: number
  status: ProtoformStatus
  stands: number
  text: string
  segments: string
  origin: Origin
  source: string
  /** All that the linguist may have said of it. */
  remarks: string
}

/** What a revised form takes over from a published one. The source and its ID stay with that. */
const ofForm = 'language_id, gloss, concept, note, loan, donor, source_form, stratum'
const ofMember = 'set_id, morpheme, spans, stripped, doubtful, exception, preform, status, preferred'

const membersWhere = (sql: Sql, condition: string, ...parameters: number[]): Stored[] =>
  sql.all<Stored>(
    `SELECT *, ${standing} AS stands, json_array(${ofForm}, doubtful, exception, judgement_source) AS remarks
     FROM members WHERE ${condition} ORDER BY ${memberOrder}`,
    ...parameters,
  )

const writtenOf = ({ text, segments }: Stored): Written => ({ text, segments: unpacked(segments) })
const soundsOf = (tokens: Word): Word => tokens.map(analysed).filter(Boolean)

/** Puts a copy of a form in its place in each set, with its other transcriptions and its kept columns. */
function supersede(sql: Sql, form: number, members: readonly Stored[]): { form: number; heirs: number[] } {
  const copy = sql.insert(
    `INSERT INTO forms (${ofForm}, origin) SELECT ${ofForm}, 'typed' FROM forms WHERE id = ?`,
    form,
  )
  const written = 'transcription_id, text, segments, generated, made_from'
  sql.run(
    `INSERT INTO transcripts (form_id, ${written}) SELECT ?, ${written} FROM transcripts WHERE form_id = ? ORDER BY id`,
    copy,
    form,
  )
  const heirs = members.map(({ id }) => {
    const heir = sql.insert(
      `INSERT INTO memberships (form_id, ${ofMember}, judgement_source, judgement_origin)
       SELECT ?, ${ofMember}, judgement_source, 'typed' FROM memberships WHERE id = ?`,
      copy,
      id,
    )
    sql.run(
      `INSERT INTO alignments (membership_id, transcription_id, node_id, columns)
       SELECT ?, transcription_id, node_id, columns FROM alignments WHERE membership_id = ?`,
      heir,
      id,
    )
    setStatus(sql, id, 'superseded')
    return heir
  })
  return { form: copy, heirs }
}

/** The memberships of a superseded form that a revision leads back to, if it lacks nothing that the present one has. */
function forerunners(
  sql: Sql,
  language: number,
  members: readonly Stored[],
  segments: Word,
): Stored[] | null {
  const part = (member: Stored): string => JSON.stringify(spansOf(unpacked(member.segments), member))
  const keptRows = ({ id, segments, ...extent }: Stored): string =>
    JSON.stringify(
      sql
        .column<string>(
          'SELECT columns FROM alignments JOIN project USING (transcription_id) WHERE membership_id = ? ORDER BY node_id',
          id,
        )
        .map((columns) =>
          readAlignment(unpacked(columns), unpacked(segments), extent)?.cells.map(({ length }) => length),
        ),
    )
  const elsewhere = ({ form_id }: Stored): string =>
    sql
      .column<string>(
        `SELECT json_array(transcription_id, text, segments) FROM transcripts WHERE form_id = ? AND made_from ISNULL
         AND transcription_id <> (SELECT transcription_id FROM project) ORDER BY transcription_id`,
        form_id,
      )
      .join()
  const found = members.map((member) =>
    membersWhere(
      sql,
      `set_id = ? AND language_id = ? AND status = 'superseded'`,
      member.set_id,
      language,
    ).find(
      (old) =>
        sameWord(soundsOf(withOpenPlaces(writtenOf(old))), soundsOf(segments)) &&
        old.remarks === member.remarks &&
        [part, keptRows, elsewhere].every((aspect) => aspect(old) === aspect(member)),
    ),
  )
  return found.every((old) => old !== undefined) ? found : null
}

/** A published protoform is superseded and any other rewritten. One that was superseded before may stand again. */
export async function reviseProtoforms(
  sql: Sql,
  language: number,
  forms: RevisionEdit['forms'],
): Promise<void> {
  const [read, orthography] = [segmenterOf(sql, language), orthographyOf(sql, language)]
  const rivalsIn = (set: number): number[] =>
    membersWhere(sql, `set_id = ? AND language_id = ? AND ${standing}`, set, language).map(({ id }) => id)
  await sql.each(forms, ({ form, segments }) => {
    const all = membersWhere(sql, 'form_id = ?', form)
    const members = all.filter(({ stands }) => stands)
    const old = members[0]!
    const orders = members.map(({ set_id }) => rivalsIn(set_id))
    const staysOnRecord = isPublished(old) || members.length < all.length
    const restored = forerunners(sql, language, members, segments)
    let heirs = members.map(({ id }) => id)
    if (restored) {
      restored.forEach(({ id }, at) => setStatus(sql, id, members[at]!.status))
      if (staysOnRecord) for (const id of heirs) setStatus(sql, id, 'superseded')
      else removeForm(sql, form)
      heirs = restored.map(({ id }) => id)
    } else {
      const successor = staysOnRecord ? supersede(sql, form, members) : { form, heirs }
      const written = rewritten(writtenOf(old), segments, read, orthography)
      retypeForm(sql, successor.form, written.text, written.segments)
      heirs = successor.heirs
    }
    members.forEach(({ id, set_id }, at) => {
      const order = orders[at]!.map((rival) => (rival === id ? heirs[at]! : rival))
      if (order.length > 1 && order.join() !== rivalsIn(set_id).join()) orderMembers(sql, order)
    })
  })
}
