import { packedSenses } from '../../../core/entries/senses.ts'
import type { Annotations } from '../../../core/lexicon/cell-entry.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { DatasetForm, DatasetMember, Extra } from '../../../core/lexicon/dataset.ts'
import { typedReader } from '../../../core/lexicon/typing.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import { compileProfile, type ProfileRule } from '../../../core/profiles/profile.ts'
import { settledIn } from '../queries/conventions.ts'
import { orthographyOf } from '../queries/orthographies.ts'
import { packed, type Sql, unpacked } from '../sql.ts'
import { followSegments } from './following.ts'
import { loanDetails, loanOf } from '../../../core/loans/details.ts'
import { changeLoan } from '../loans/details.ts'
import { type Preform, readPreform } from '../../../core/preforms/preform.ts'
import { protoOf, storePreform } from '../preforms/stored.ts'
import { governingSource, layered, underProfile } from '../../../core/sources/reading.ts'
import { sourceRulesOf } from '../sources/sources.ts'

const transcription = '(SELECT transcription_id FROM project)'

export function packedExtra(extra: Extra | undefined): string | null {
  return extra && Object.keys(extra).length > 0 ? JSON.stringify(extra) : null
}

/** The `typedReader` of a language. It refuses a text that is too long. */
export function segmenterOf(sql: Sql, language: number): (text: string) => Word {
  const found = sql.get<{ name: string; spaced: number }>(
    'SELECT name, spaced FROM languages WHERE id = ?',
    language,
  )
  if (!found) throw new UserError('That language no longer exists.')
  const rules = sql.value<string>(
    `SELECT rules FROM profiles WHERE language_id = ? AND transcription_id = ${transcription}`,
    language,
  )
  const read = typedReader(
    JSON.parse(rules ?? '[]') as ProfileRule[],
    found.spaced === 1,
    settledIn(sql, language),
    () => orthographyOf(sql, language),
  )
  return (text) => {
    checkLimit('formLength', text.length, found.name)
    return read(text)
  }
}

/** Makes the reader of a form's language follow the profile of the form's source, if that has one. */
export function readerForForm(sql: Sql, form: number, read: (text: string) => Word): (text: string) => Word {
  const row = sql.get<{ language: number; source: string; rules: string | null }>(
    `SELECT language_id AS language, source,
       (SELECT rules FROM profiles WHERE language_id = forms.language_id AND transcription_id = ${transcription}) AS rules
     FROM forms WHERE id = ? AND language_id IN (SELECT language_id FROM source_profiles)`,
    form,
  )
  if (!row) return read
  const general = JSON.parse(row.rules ?? '[]') as ProfileRule[]
  const own = sourceRulesOf(sql, row.language)
  const name = governingSource(row.source, own)
  if (name === undefined) return read
  const [usual, profile] = [compileProfile(general), compileProfile(layered(own.get(name)!, general))]
  return (text) => underProfile({ text, segments: read(text) }, usual, profile)
}

/** `segmenterOf` for work on many languages, each of which is looked up once. */
export function segmenters(sql: Sql): (language: number) => (text: string) => Word {
  const known = new Map<number, (text: string) => Word>()
  return (language) => {
    const segmenter = known.get(language) ?? segmenterOf(sql, language)
    known.set(language, segmenter)
    return segmenter
  }
}

export const formColumns =
  'forms (language_id, code, gloss, concept, source, note, loan, donor, source_form, stratum, origin, origin_detail, extra, senses)'

/** A form's row, in the order of `formColumns`. `language` is an id. */
export function formValues(form: DatasetForm, language: number): unknown[] {
  return [
    language,
    form.code ?? '',
    form.gloss ?? '',
    form.concept || null,
    form.source ?? '',
    form.note ?? '',
    Number(form.loan ?? false),
    ...loanDetails.map((detail) => form[detail] || null),
    form.origin ?? 'imported',
    form.originDetail ?? '',
    packedExtra(form.extra),
    packedSenses(form.senses),
  ]
}

/** Here `form.language` is an id. Answers with the form's id. */
export function addForm(sql: Sql, form: DatasetForm): number {
  const values = formValues(form, form.language)
  const id = sql.insert(`INSERT INTO ${formColumns} VALUES (${values.map(() => '?')})`, ...values)
  sql.run(
    `INSERT INTO transcripts (form_id, transcription_id, text, segments) VALUES (?, ${transcription}, ?, ?)`,
    id,
    form.text,
    packed(form.segments),
  )
  return id
}

/** Whatever was generated or missing becomes the linguist's own. Cognate parts and kept columns follow. */
export function retypeForm(sql: Sql, form: number, text: string, segments: Word): void {
  const before = sql.value<string>('SELECT segments FROM entries WHERE id = ?', form)
  if (before && before !== packed(segments))
    followSegments(sql, form, unpacked(before), segments, isWhereEntered(sql, form))
  sql.run(
    `INSERT INTO transcripts (text, segments, form_id, transcription_id) VALUES (?, ?, ?, ${transcription})
     ON CONFLICT (form_id, transcription_id)
     DO UPDATE SET text = excluded.text, segments = excluded.segments, generated = 0, made_from = NULL`,
    text,
    packed(segments),
    form,
  )
}

/** Whether the current transcription is the one in which the form was entered. In any other it is only transcribed. */
export function isWhereEntered(sql: Sql, form: number): boolean {
  const first = 'SELECT transcription_id FROM transcripts WHERE form_id = ? ORDER BY id LIMIT 1'
  return sql.value(`SELECT (${first}) = ${transcription}`, form) === 1
}

export const memberColumns =
  'memberships (set_id, form_id, morpheme, spans, doubtful, exception, status, judgement_source, judgement_origin, preform)'

/** A membership's row, in the order of `memberColumns`. `set` and `form` are ids. */
export function memberValues(member: DatasetMember, set: number, form: number): unknown[] {
  return [
    set,
    form,
    member.morpheme ?? null,
    member.spans ?? null,
    Number(member.doubtful ?? false),
    member.exception ?? null,
    member.status ?? 'accepted',
    member.source || null,
    member.origin ?? 'imported',
    member.preform || null,
  ]
}

/** Here `member.form` is an id. Answers with the membership's id. */
export function addMember(sql: Sql, set: number, member: DatasetMember): number {
  const values = memberValues(member, set, member.form)
  const id = sql.insert(`INSERT INTO ${memberColumns} VALUES (${values.map(() => '?')})`, ...values)
  if (member.alignment) {
    sql.run(
      `INSERT INTO alignments (membership_id, transcription_id, columns) VALUES (?, ${transcription}, ?)`,
      id,
      packed(member.alignment),
    )
  }
  return id
}

/** Unless its segments are given, a pre-form that is typed in a cell is read as its proto-language's forms are. */
function typedPreform(sql: Sql, notation = ''): Preform | null {
  const preform = readPreform(notation)
  const proto = preform && !notation.includes(' = ') ? protoOf(sql, preform) : null
  return preform && proto !== null ? { ...preform, segments: segmenterOf(sql, proto)(preform.text) } : preform
}

/** Stores what was typed beside a form. What was not said stays, and a note is added to the one that the form has. */
export function annotateForm(sql: Sql, form: number, members: readonly number[], said: Annotations): void {
  const { gloss, note, doubtful, exception } = said
  const preform = typedPreform(sql, said.preform)
  if (gloss) sql.run('UPDATE forms SET gloss = ? WHERE id = ?', gloss, form)
  changeLoan(sql, form, loanOf(said))
  const notes = note ? sql.value<string>('SELECT note FROM forms WHERE id = ?', form)! : ''
  if (note && !`; ${notes};`.includes(`; ${note};`))
    sql.run('UPDATE forms SET note = ? WHERE id = ?', notes ? `${notes}; ${note}` : note, form)
  for (const member of members) {
    if (doubtful) sql.run('UPDATE memberships SET doubtful = 1 WHERE id = ?', member)
    if (preform) storePreform(sql, member, preform)
    if (exception === undefined) continue
    sql.run(
      `UPDATE memberships SET exception = coalesce(nullif(?, ''), exception, 'unexplained') WHERE id = ?`,
      exception,
      member,
    )
  }
}

/** Takes a form out of a set, and keeps the form. */
export function removeMember(sql: Sql, membership: number): void {
  sql.run('DELETE FROM alignments WHERE membership_id = ?', membership)
  sql.run('DELETE FROM memberships WHERE id = ?', membership)
}

/** Takes a form out of a set, and deletes it unless another set has it too. */
export function discardMember(sql: Sql, membership: number): void {
  const form = sql.value<number>('SELECT form_id FROM memberships WHERE id = ?', membership)
  removeMember(sql, membership)
  if (form !== undefined && !sql.value('SELECT 1 FROM memberships WHERE form_id = ?', form))
    removeForm(sql, form)
}

/** Deletes a form, taking it out of every set. */
export function removeForm(sql: Sql, form: number): void {
  for (const member of sql.column<number>('SELECT id FROM memberships WHERE form_id = ?', form)) {
    removeMember(sql, member)
  }
  sql.run('DELETE FROM refusals WHERE form_id = @form OR other_id = @form', { form })
  sql.run('DELETE FROM transcripts WHERE form_id = ?', form)
  sql.run('DELETE FROM forms WHERE id = ?', form)
}

/** Puts a member first among those of its language in its set. */
export function preferMember(sql: Sql, membership: number): void {
  sql.run(
    `UPDATE memberships SET preferred = (id = @membership) WHERE id IN (
       SELECT rival.id FROM all_members AS chosen JOIN all_members AS rival USING (set_id, language_id)
       WHERE chosen.id = @membership)`,
    { membership },
  )
}

/** Puts the members that one language has in a set in this order. */
export function orderMembers(sql: Sql, members: readonly number[]): void {
  preferMember(sql, members[0]!)
  members
    .toReversed()
    .forEach((member, rank) => sql.run('UPDATE memberships SET preferred = ? WHERE id = ?', rank, member))
}
