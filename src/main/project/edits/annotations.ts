import type { Entry as Typed } from '../../../core/lexicon/cell-entry.ts'
import { UserError } from '../../../core/errors.ts'
import { conceptKey } from '../../../core/lexicon/dataset.ts'
import type { Reader } from '../../../core/lexicon/respelling.ts'
import { joinCell, typedForms } from '../../../core/lexicon/typing.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import { extentOf } from '../../../core/lexicon/extent.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { settledIn } from '../queries/conventions.ts'
import { packed, type Sql, unpacked } from '../sql.ts'
import { setStatus } from './decisions.ts'
import {
  addForm,
  addMember,
  annotateForm,
  isWhereEntered,
  preferMember,
  readerForForm,
  retypeForm,
  segmenterOf,
} from './forms.ts'
import { setName } from './labels.ts'
import { correctForm, corrects, type StoredForm } from './retyping.ts'
import { checkSet } from './sets.ts'
import { changeLoan } from '../loans/details.ts'
import { followSource } from '../sources/profiles.ts'

export interface Entry {
  language_id: number
  text: string
  segments: string
  gloss: string
  concept: string | null
}

/** Fails if the form is gone. */
export function entryOf(sql: Sql, form: number): Entry {
  const entry = sql.get<Entry>(
    'SELECT language_id, text, segments, gloss, concept FROM all_entries WHERE id = ?',
    form,
  )
  if (!entry) throw new UserError('That form no longer exists.')
  return entry
}

/** Fails if the form has left its set. */
export function entryOfMember(sql: Sql, member: number): Entry {
  const form = sql.value<number>('SELECT form_id FROM memberships WHERE id = ?', member)
  if (form === undefined) throw new UserError('That form is no longer in its set.')
  return entryOf(sql, form)
}

/** Sets those columns of a row that are given. */
function update(
  sql: Sql,
  table: string,
  id: number,
  values: Record<string, string | number | boolean | null | undefined>,
): void {
  for (const [column, value] of Object.entries(values)) {
    if (value === undefined) continue
    sql.run(
      `UPDATE ${table} SET ${column} = ? WHERE id = ?`,
      typeof value === 'boolean' ? Number(value) : value,
      id,
    )
  }
}

/** Adds the forms of a text, which is read as a cell is. */
export function addTypedForms(
  sql: Sql,
  { set, language, text: cell }: Omit<EditOf<'addForm'>, 'kind'>,
): void {
  checkSet(sql, set)
  const read = segmenterOf(sql, language)
  const { entries } = typedForms(cell, settledIn(sql, language))
  if (entries.length === 0) throw new UserError(`“${cell.trim()}” is no form, so nothing was added.`)
  for (const { text, ...said } of entries) {
    const form = addForm(sql, { language, text, segments: read(text), origin: 'typed' })
    annotateForm(sql, form, [addMember(sql, set, { form, origin: 'typed' })], said)
  }
}

/** The one form in a field. A stored text that looks like notation, such as `a, b`, can be corrected as it stands. */
function formInField(sql: Sql, old: Entry, text: string): Typed {
  if (text === old.text) return { text }
  const isLiteral = (some: string): boolean => joinCell([some]) !== some
  const [typed, ...others] = typedForms(text, settledIn(sql, old.language_id)).entries
  if (!typed) throw new UserError('A form cannot be empty. To remove it, delete it.')
  if (
    isLiteral(old.text) &&
    !text.startsWith('⟨') &&
    typed.text !== old.text &&
    others.length < typedForms(old.text).entries.length
  )
    return { text }
  if (others.length > 0)
    throw new UserError('This field holds one form. Add the others under “Another form”.')
  return typed
}

/** Fails unless a form that sets share is still the same word. */
function checkText(sql: Sql, old: StoredForm, text: string, read: Reader): void {
  read(text)
  const sets = sql.column<number>('SELECT DISTINCT set_id FROM memberships WHERE form_id = ?', old.form)
  if (sets.length < 2 || !isWhereEntered(sql, old.form) || corrects(sql, old, text, read)) return
  const names = new Intl.ListFormat('en').format(sets.map((set) => setName(sql, set)))
  throw new UserError(
    `${old.text} is in ${names}. To give one of them another word, type it in that set’s cell.`,
  )
}

/** An empty list of segments asks for the text to be segmented anew. */
export function changeForm(
  sql: Sql,
  { form, text, segments, gloss, concept, source, note, ...loan }: EditOf<'changeForm'>,
): void {
  const entry = entryOf(sql, form)
  const { text: written, ...said } = formInField(sql, entry, text?.trim() ?? entry.text)
  const read = segmenterOf(sql, entry.language_id)
  if (written !== entry.text) {
    const old = { form, text: entry.text, segments: unpacked(entry.segments) }
    checkText(sql, old, written, read)
    correctForm(sql, old, written, read)
  }
  if (segments)
    retypeForm(sql, form, written, segments.length > 0 ? segments : readerForForm(sql, form, read)(written))
  else if (source !== undefined) followSource(sql, form, entry.language_id, source)
  const listed = concept?.trim() ?? conceptAfterGloss(sql, form, entry, gloss)
  update(sql, 'forms', form, { gloss, concept: listed === '' ? null : listed, source, note })
  changeLoan(sql, form, loan)
  annotateForm(sql, form, sql.column<number>('SELECT id FROM memberships WHERE form_id = ?', form), said)
}

/** A form that shares its meaning with others stays under it when it gets a gloss of its own. Undefined for no change. */
function conceptAfterGloss(
  sql: Sql,
  form: number,
  old: Entry,
  gloss: string | undefined,
): string | undefined {
  if (gloss === undefined || gloss === old.gloss) return undefined
  if (old.concept !== null) return gloss === old.concept ? '' : undefined
  const key = conceptKey(old.gloss)
  if (conceptKey(gloss) === key) return undefined
  const isShared = sql
    .column<string>('SELECT DISTINCT coalesce(concept, gloss) FROM forms WHERE id <> ?', form)
    .some((meaning) => conceptKey(meaning) === key)
  return isShared ? old.gloss : undefined
}

export function changeMember(sql: Sql, change: EditOf<'changeMember'>): void {
  const { member, morpheme, spans, doubtful, exception, status, alignment, source } = change
  const { text, segments } = entryOfMember(sql, member)
  if (typeof morpheme === 'number' && morpheme >= morphemes(unpacked(segments)).length) {
    throw new UserError(
      `${text} has no morpheme ${morpheme + 1}. Mark its boundaries with + in its segments.`,
    )
  }
  const extent =
    spans === undefined
      ? morpheme !== undefined && { morpheme, spans: null }
      : extentOf(unpacked(segments), spans)
  if (extent === null) throw new UserError(`The cognate part needs at least one sound of ${text}.`)
  const reason = exception && exception.trim()
  update(sql, 'memberships', member, {
    ...(extent && { ...extent, stripped: null }),
    doubtful,
    exception: reason === '' ? 'unexplained' : reason,
    judgement_source: source === '' ? null : source,
  })
  if (status) setStatus(sql, member, status)
  if (alignment === undefined) return
  const transcription = sql.value<number>('SELECT transcription_id FROM project')
  sql.run(
    'DELETE FROM alignments WHERE membership_id = ? AND transcription_id = ? AND node_id = 0',
    member,
    transcription,
  )
  if (alignment === null) return
  sql.run(
    'INSERT INTO alignments (membership_id, transcription_id, columns) VALUES (?, ?, ?)',
    member,
    transcription,
    packed(alignment),
  )
}

/** An accepted form always stands before a draft or a rejected one, so preferring a form also accepts it. */
export function chooseMember(sql: Sql, member: number): void {
  setStatus(sql, member, 'accepted')
  preferMember(sql, member)
}
