import type { Word } from '../../../core/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { replaceIn } from '../../../core/replacing.ts'
import { readTyped } from '../../../core/segments.ts'
import type { Replacement } from '../../../shared/edits.ts'
import type { ReplacementPreview } from '../../../shared/lexicon.ts'
import { inList, packed, type Sql } from '../sql.ts'
import { retypeForm, segmenters } from './forms.ts'

const previewed = 200

/** A form's text or a set's field, before and after. */
interface Change {
  id: number
  language: number | null
  before: string
  after: string
  segments: string
}

function asTokens(text: string): Word {
  return readTyped(text.replace(/^\*\s*/, ''), true)
}

async function changesOf(
  sql: Sql,
  { find, replace, within, wholeSegments, sets }: Replacement,
): Promise<Change[]> {
  if (find === '') return []
  const scope = sets ? [JSON.stringify(sets)] : []
  const rows =
    within === 'gloss' || within === 'note'
      ? sql.all<Omit<Change, 'after'>>(
          `SELECT id, NULL AS language, ${within} AS before, '' AS segments FROM sets ${sets ? `WHERE id IN ${inList}` : ''}`,
          ...scope,
        )
      : sql.all<Omit<Change, 'after'>>(
          `SELECT id, language_id AS language, text AS before, segments FROM entries WHERE ? IN ('forms', language_id)
           ${sets ? `AND id IN (SELECT form_id FROM memberships WHERE set_id IN ${inList})` : ''}`,
          within,
          ...scope,
        )
  const segmenter = segmenters(sql)
  const changes: Change[] = []
  await sql.each(rows, (row) => {
    const { language, before, segments } = row
    const spaced = before.replace(/^\*\s*/, '') === segments && segments.includes(' ')
    const read = !wholeSegments || language === null ? undefined : spaced ? asTokens : segmenter(language)
    const after = replaceIn(before, find, replace, read)
    if (after !== before)
      changes.push({ ...row, after: language === null ? after : after.replace(/ {2,}/g, ' ').trim() })
  })
  return changes
}

function refusalOf(changes: Change[]): string | null {
  const emptied = changes.find(
    ({ language, after }) => language !== null && after.replace('*', '').trim() === '',
  )
  return emptied ? `Nothing would be left of the form ${emptied.before}. Delete or retype it first.` : null
}

export async function previewReplacement(sql: Sql, replacement: Replacement): Promise<ReplacementPreview> {
  const all = await changesOf(sql, replacement)
  const name = `concat_ws(' ', sets.code, sets.gloss)`
  const changes = all.slice(0, previewed).map(({ id, language, before, after }) => {
    const gloss =
      language === null
        ? sql.value<string>(`SELECT ${name} FROM sets WHERE id = ?`, id)
        : sql.value<string>(
            `SELECT ${name} FROM memberships JOIN sets ON sets.id = set_id WHERE form_id = ?`,
            id,
          )
    return { gloss: gloss ?? 'Unassigned', language, before, after }
  })
  return { total: all.length, changes, refusal: refusalOf(all) }
}

export async function replace(sql: Sql, replacement: Replacement): Promise<void> {
  const changes = await changesOf(sql, replacement)
  const refusal = refusalOf(changes)
  if (refusal) throw new UserError(refusal)
  const segmenter = segmenters(sql)
  await sql.each(changes, ({ id, language, before, after, segments }) => {
    if (language === null) {
      return void sql.run(
        `UPDATE sets SET ${replacement.within === 'gloss' ? 'gloss' : 'note'} = ? WHERE id = ?`,
        after,
        id,
      )
    }
    retypeForm(sql, id, after, segmentsAfter(before, after, segments, replacement, segmenter(language)))
  })
}

/** Segments that were cut by hand or came with an import keep their cuts, wherever they can still spell the form. */
function segmentsAfter(
  before: string,
  after: string,
  segments: string,
  { find, replace }: Replacement,
  read: (text: string) => Word,
): Word {
  const [old, fresh] = [read(before), read(after)]
  if (packed(old) === segments) return fresh
  const spelling = (word: Word): string => word.join('').replace(/[+_]/g, '').normalize()
  const whole = asTokens(replaceIn(segments, packed(read(find)), packed(read(replace)), asTokens))
  // Segments that never spelled the text are a transcription of their own, and are not made from it now.
  if (spelling(asTokens(segments)) !== spelling(old)) return whole
  const within = asTokens(replaceIn(segments, find, replace))
  return [whole, within].find((word) => spelling(word) === spelling(fresh)) ?? fresh
}
